#include "formats/files.hpp"

#include <fstream>
#include <string_view>
#include <system_error>

namespace lab {

namespace fs = std::filesystem;

std::string read_text(const fs::path& path, std::size_t most_megabytes) {
  const auto refusal = [&](const std::string& why) { return BadInput(path.string() + ": " + why); };
  std::error_code error;
  if (!fs::exists(path, error)) throw refusal(error ? error.message() : "no such file");
  const auto size = fs::file_size(path, error);
  if (error) throw refusal("not a regular file");
  if (size > most_megabytes << 20U) throw refusal("larger than the limit of " + std::to_string(most_megabytes) + " MB");

  std::string text(static_cast<std::size_t>(size), '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(text.data(), static_cast<std::streamsize>(size))) throw refusal("cannot be read");
  if (text.find('\0') != std::string::npos) throw refusal("binary or UTF-16; save it as UTF-8 text");

  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.compare(0, byte_order_mark.size(), byte_order_mark) == 0) text.erase(0, byte_order_mark.size());
  return text;
}

void write_text(const fs::path& path, const std::string& text) {
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  // Renaming would replace a device, a pipe or a link, so those are written in place.
  const fs::file_status status = fs::symlink_status(path, error);
  const bool in_place = fs::exists(status) && !fs::is_regular_file(status);
  const fs::path draft = in_place ? path : fs::path(path).concat(".part");

  std::ofstream file(draft, std::ios::binary);
  file << text;
  file.close();
  error.clear();
  if (file && !in_place) fs::rename(draft, path, error);
  if (file && !error) return;
  if (!in_place) fs::remove(draft, error);
  throw BadInput(path.string() + ": cannot be written");
}

}  // namespace lab
