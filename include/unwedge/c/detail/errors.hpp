// The message behind an error code.
#pragma once

#include <unwedge/c/unwedge.h>

#include <cstddef>
#include <initializer_list>

namespace unwedge::detail::c {

inline constexpr std::size_t longest_message = 191;
inline thread_local char last_error[longest_message + 1] = "";

/// Joins the words into this thread's message, and returns the code.
inline unwedge_result fail(unwedge_result code, std::initializer_list<const char*> words) {
  std::size_t length = 0;
  for (const char* word : words) {
    while (*word != '\0' && length < longest_message) last_error[length++] = *word++;
  }
  last_error[length] = '\0';
  return code;
}

inline unwedge_result fail_null(const char* name) { return fail(UNWEDGE_ERROR_NULL, {name, " is null"}); }

inline unwedge_result fail_range(const char* prefix, const char* field) {
  return fail(UNWEDGE_ERROR_VALUE, {prefix, field, " is out of range"});
}

}  // namespace unwedge::detail::c
