#include "formats/json_field.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>
#include <set>
#include <utility>
#include <vector>

#include "formats/files.hpp"
#include "formats/limits.hpp"
#include "text.hpp"

namespace lab {

using nlohmann::json;

namespace {

/// Short, and with control characters escaped, whatever the file holds.
std::string as_json_string(const std::string& word) {
  constexpr std::size_t longest = 60;
  return json(word.substr(0, longest)).dump(-1, ' ', false, json::error_handler_t::replace);
}

std::size_t edit_distance(std::string_view typed, std::string_view known) {
  std::vector<std::size_t> row(known.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : typed) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const bool same = std::tolower(static_cast<unsigned char>(letter)) == known[i - 1];
      diagonal = std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + (same ? 0 : 1)}));
    }
  }
  return row.back();
}

std::string advice(const std::string& typed, const std::vector<std::string_view>& words) {
  constexpr std::size_t most_typos = 2;
  const auto nearer = [&](auto a, auto b) { return edit_distance(typed, a) < edit_distance(typed, b); };
  const std::string_view nearest = *std::min_element(words.begin(), words.end(), nearer);
  if (edit_distance(typed, nearest) <= most_typos) return "did you mean \"" + std::string(nearest) + "\"?";
  std::string list;
  for (const std::string_view word : words) list += (list.empty() ? "" : ", ") + std::string(word);
  return "expected one of: " + list;
}

/// A first pass that builds nothing. It finds bad syntax, deep nesting, too many items, and a repeated key, of which
/// the parser would silently keep the last.
class Proofreader final : public nlohmann::json_sax<json> {
 public:
  explicit Proofreader(const std::vector<ItemLimit>& item_limits) {
    for (const ItemLimit& limit : item_limits) tallies_.push_back({limit, 0});
  }

  const std::string& complaint() const { return complaint_; }

  bool null() override { return count_value(); }
  bool boolean(bool /*value*/) override { return count_value(); }
  bool number_integer(number_integer_t /*value*/) override { return count_value(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return count_value(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return count_value(); }
  bool string(string_t& /*value*/) override { return count_value(); }
  bool binary(binary_t& /*value*/) override { return count_value(); }
  bool start_object(std::size_t /*size*/) override { return enter(nullptr); }
  bool start_array(std::size_t /*size*/) override { return enter(tally_of_next_array()); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& name) override {
    levels_.back().key = name;
    return levels_.back().keys.insert(name).second || complain(place() + ": this key appears twice");
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const json::exception& error) override {
    constexpr std::size_t longest = 300;  // The message quotes the token, which may be the rest of the file.
    const std::string message = error.what();
    return complain(message.substr(message.find("] ") + 2, longest));
  }

 private:
  struct Tally {
    ItemLimit limit;
    std::size_t items = 0;
  };
  struct Level {
    std::set<std::string> keys;
    std::string key;
    std::size_t values = 0;
    Tally* tally = nullptr;
  };

  Tally* tally_of_next_array() {
    if (!levels_.empty() && levels_.back().key.empty()) return nullptr;
    const std::string_view name = levels_.empty() ? std::string_view() : levels_.back().key;
    const auto found =
        std::find_if(tallies_.begin(), tallies_.end(), [&](const Tally& tally) { return tally.limit.key == name; });
    return found == tallies_.end() ? nullptr : &*found;
  }
  bool count_value() {
    if (levels_.empty()) return true;
    ++levels_.back().values;
    Tally* tally = levels_.back().tally;
    if (tally == nullptr || ++tally->items <= tally->limit.most) return true;
    return complain(place() + ": more " + std::string(tally->limit.items) + " than the limit of " +
                    std::to_string(tally->limit.most));
  }
  bool enter(Tally* tally) {
    if (!count_value()) return false;
    if (levels_.size() == limits::nesting) {
      return complain(place() + ": nested deeper than the limit of " + std::to_string(limits::nesting));
    }
    levels_.emplace_back().tally = tally;
    return true;
  }
  bool leave() {
    levels_.pop_back();
    return true;
  }
  bool complain(const std::string& why) {
    complaint_ = why;
    return false;
  }
  std::string place() const {
    std::string path;
    for (const Level& level : levels_) {
      const std::string quoted = as_json_string(level.key);
      path += level.keys.empty() ? "[" + std::to_string(level.values - 1) + "]"
                                 : (path.empty() ? "" : ".") + quoted.substr(1, quoted.size() - 2);
    }
    return path;
  }

  std::vector<Tally> tallies_;
  std::vector<Level> levels_;
  std::string complaint_;
};

}  // namespace

struct Field::Document {
  json root;
  std::string source;
};

Field::Field(std::shared_ptr<const Document> document, const json& value, std::string place)
    : document_(std::move(document)), value_(&value), place_(std::move(place)) {}

Field Field::parse(const std::string& text, const std::string& source, const std::vector<ItemLimit>& item_limits) {
  Proofreader proofreader(item_limits);
  if (!json::sax_parse(text, &proofreader, json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true)) {
    throw BadInput(source + ": " + proofreader.complaint());
  }
  const auto document = std::make_shared<const Document>(
      Document{json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true), source});
  return {document, document->root, ""};
}

void Field::refuse(const std::string& why) const {
  throw BadInput(document_->source + ": " + (place_.empty() ? "top level" : place_) + ": " + why);
}

void Field::require(bool holds, const std::string& kind) const {
  if (!holds) refuse("expected " + kind + ", found " + value_->type_name());
}

bool Field::is_array() const { return value_->is_array(); }

void Field::allow_keys(const std::vector<std::string_view>& keys) const {
  require(value_->is_object(), "an object");
  for (const auto& item : value_->items()) {
    if (std::find(keys.begin(), keys.end(), item.key()) != keys.end()) continue;
    refuse("unknown key " + as_json_string(item.key()) + "; " + advice(item.key(), keys));
  }
}

void Field::require_format(int newest) const {
  const Field format = at("format");
  format.require(format.value_->is_number(), "a number");
  const double version = format.value_->get<double>();
  if (version < 1.0 || version != std::floor(version)) format.refuse("there is no format " + brief(version));
  if (version > newest) {
    format.refuse("format " + brief(version) + " is newer than this program, which reads up to " + brief(newest));
  }
}

Field Field::at(const std::string& key) const {
  if (auto field = find(key)) return *std::move(field);
  refuse("the key " + as_json_string(key) + " is missing");
}

std::optional<Field> Field::find(const std::string& key) const {
  require(value_->is_object(), "an object");
  const auto found = value_->find(key);
  if (found == value_->end()) return std::nullopt;
  return Field(document_, *found, place_.empty() ? key : place_ + "." + key);
}

std::size_t Field::size(std::size_t least, std::size_t most) const {
  require(value_->is_array(), "an array");
  const std::size_t count = value_->size();
  if (count >= least && count <= most) return count;
  refuse("expected " + std::to_string(least) + (least == most ? "" : " to " + std::to_string(most)) + " items, found " +
         std::to_string(count));
}

Field Field::at(std::size_t index) const {
  return {document_, value_->at(index), place_ + "[" + std::to_string(index) + "]"};
}

bool Field::boolean() const {
  require(value_->is_boolean(), "true or false");
  return value_->get<bool>();
}

std::string Field::text() const {
  require(value_->is_string(), "a string");
  return value_->get<std::string>();
}

std::size_t Field::one_of(const std::vector<std::string_view>& words) const {
  const std::string word = text();
  const auto found = std::find(words.begin(), words.end(), word);
  if (found == words.end()) refuse("unknown value " + as_json_string(word) + "; " + advice(word, words));
  return static_cast<std::size_t>(found - words.begin());
}

float Field::number(float least, float most) const {
  require(value_->is_number(), "a number");
  const double exact = value_->get<double>();
  // Compared as a float, so that a limit such as 0.01 admits the number that is written the same.
  const auto value = static_cast<float>(std::clamp(exact, -1e38, 1e38));
  if (value < least || value > most) refuse(brief(exact) + " is not from " + brief(least) + " to " + brief(most));
  return value;
}

std::size_t Field::index_below(std::size_t count) const {
  require(value_->is_number(), "a whole number");
  const double value = value_->get<double>();
  if (value < 0.0 || value >= static_cast<double>(count) || value != std::floor(value)) {
    refuse(brief(value) + " is out of range; expected a whole number from 0 to " + std::to_string(count - 1));
  }
  return static_cast<std::size_t>(value);
}

glm::vec2 Field::vec2(float most) const {
  size(2, 2);
  return {at(0).number(-most, most), at(1).number(-most, most)};
}

glm::vec3 Field::vec3(float most) const {
  size(3, 3);
  return {at(0).number(-most, most), at(1).number(-most, most), at(2).number(-most, most)};
}

}  // namespace lab
