// Whole text files in and out, with errors that name the file.
#pragma once

#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string>

namespace lab {

/// A file or an option that the user must mend. The message names the file and the place.
class BadInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The text without its byte-order mark. Throws BadInput.
std::string read_text(const std::filesystem::path& path, std::size_t most_megabytes);

/// Makes missing folders, and replaces the file only once the new text is complete. Throws BadInput.
void write_text(const std::filesystem::path& path, const std::string& text);

}  // namespace lab
