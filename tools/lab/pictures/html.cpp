#include "pictures/html.hpp"

#include "pictures/svg.hpp"

namespace lab {
namespace {

constexpr const char* head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<style>
:root { color-scheme: light dark; --page: #f4f6f9; --ink: #1e293b; --faint: #5b687c; --rule: #d5dbe3;
        --link: #1d4ed8; --passed: #15803d; --failed: #c81e1e; }
@media (prefers-color-scheme: dark) {
  :root { --page: #10151d; --ink: #e2e8f0; --faint: #94a3b8; --rule: #2c3644;
          --link: #8ab4ff; --passed: #4ade80; --failed: #ff8080; }
}
body { max-width: 1000px; margin: 2rem auto; padding: 0 1rem; background: var(--page); color: var(--ink);
       font: 15px/1.5 system-ui, sans-serif; }
h2 { margin-top: 2.5rem; }
a { color: var(--link); text-decoration: none; }
p { color: var(--faint); }
.wide { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .7rem; border-bottom: 1px solid var(--rule); text-align: left; }
td { white-space: nowrap; }
tbody th { font-weight: normal; overflow-wrap: anywhere; min-width: 9rem; }
tfoot { font-weight: bold; }
.bar { height: 5px; margin-bottom: .3rem; border-radius: 3px; background: var(--rule); }
.bar div { height: 100%; border-radius: 3px; background: var(--link); }
.passed, .failed { display: inline-block; width: 1.5em; }
.passed { color: var(--passed); }
.failed { color: var(--failed); font-weight: bold; cursor: help; }
section { margin: 1.5rem 0; }
section > svg { display: block; width: 100%; height: auto; }
</style>
)";

}  // namespace

std::string element(const std::string& tag, const std::string& html, const std::string& attributes) {
  return "<" + tag + (attributes.empty() ? "" : " ") + attributes + ">" + html + "</" + tag + ">";
}

std::string table(const std::string& html) { return element("div", element("table", html), R"(class="wide")") + "\n"; }

std::string html_page(const std::string& title, const std::string& body) {
  const std::string heading = "unwedge: " + escaped(title);
  return head + element("title", heading) + "\n</head>\n<body>\n" + element("h1", heading) + "\n" + body +
         "</body>\n</html>\n";
}

}  // namespace lab
