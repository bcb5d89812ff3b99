#include "report.hpp"

#include <algorithm>
#include <iomanip>
#include <ostream>

#include "formats/json_out.hpp"
#include "text.hpp"

namespace lab {
namespace {

std::vector<std::string> level_names(const BenchOptions& options) {
  std::vector<std::string> names;
  names.reserve(options.levels.size());
  for (const Level& level : options.levels) names.push_back(level.name);
  return names;
}

void print_json(std::ostream& out, const std::vector<Figure>& figures, const BenchOptions& options) {
  Json rows = Json::array();
  for (const Figure& figure : figures) {
    rows.push_back({{"measure", figure.key},
                    {"host", figure.host.empty() ? Json() : Json(figure.host)},
                    {"classic", figure.classic ? Json(*figure.classic) : Json()},
                    {"guard", figure.guard}});
  }
  out << document_text({{"format", bench_format},
                        {"levels", level_names(options)},
                        {"seed", options.seed},
                        {"minutes", options.minutes},
                        {"repeats", options.repeats},
                        {"crowd", options.crowd},
                        {"figures", rows}});
}

void print_table(std::ostream& out, const std::vector<Figure>& figures, const BenchOptions& options) {
  std::size_t width = 0;
  for (const Figure& figure : figures) width = std::max(width, figure.label.size());
  const auto row = [&](const std::string& label, const std::string& classic, const std::string& guard) {
    out << label << std::string(width + 2 - label.size(), ' ') << std::setw(10) << classic << std::setw(10) << guard
        << '\n';
  };
  out << "A player roams " << join(level_names(options), ", ") << " for " << brief(options.minutes)
      << " min each. Times are the least of " << options.repeats << " runs, step by step.\n";
  const std::string* host = nullptr;
  for (const Figure& figure : figures) {
    if (host == nullptr || *host != figure.host) {
      host = &figure.host;
      out << '\n';
      row(host->empty() ? "any host" : *host, "classic", "guard");
    }
    row("  " + figure.label, figure.classic ? fixed(*figure.classic, figure.decimals) : "-",
        fixed(figure.guard, figure.decimals));
  }
}

}  // namespace

void print_figures(std::ostream& out, const std::vector<Figure>& figures, const BenchOptions& options) {
  (options.json ? print_json : print_table)(out, figures, options);
}

}  // namespace lab
