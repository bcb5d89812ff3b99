// The lab's HTML pages: one file with no script, and nothing to fetch.
#pragma once

#include <string>

namespace lab {

/// `html` and `attributes` go in as they are, so escape any text first.
std::string element(const std::string& tag, const std::string& html, const std::string& attributes = "");
std::string table(const std::string& html);
/// `title` is plain text.
std::string html_page(const std::string& title, const std::string& body);

}  // namespace lab
