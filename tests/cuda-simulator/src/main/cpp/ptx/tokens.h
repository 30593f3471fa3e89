// PTX as a list of words, strings and single marks, with a place to read from.
#pragma once

#include <cctype>
#include <string>
#include <vector>

#include "failure.h"

class Tokens {
 public:
  explicit Tokens(const std::string& text) {
    int line = 1;
    for (size_t at = 0, end; at < text.size(); at = end) {
      end = at + 1;
      if (text.compare(at, 2, "//") == 0) {
        end = text.find('\n', at);
      } else if (isspace(text[at])) {
        line += text[at] == '\n';
      } else {
        if (text[at] == '"') end = std::min(text.find('"', end), text.size() - 1) + 1;
        while (isInWord(text[at]) && isInWord(text[end])) end++;
        tokens.push_back({text.substr(at, end - at), line});
      }
    }
  }

  bool atEnd() const { return position == tokens.size(); }

  const std::string& peek() const {
    if (atEnd()) refuse("an end in mid-statement");
    return tokens[position].text;
  }

  const std::string& next() {
    const std::string& text = peek();
    position++;
    return text;
  }

  bool accept(const char* text) { return !atEnd() && peek() == text && ++position; }

  void expect(const char* text) {
    if (!accept(text)) refuse(peek() + " in place of " + text);
  }

  // An integer, or the bits of a real such as 0f3F800000.
  uint64_t number() {
    const std::string& text = next();
    bool isReal = text.starts_with("0f") || text.starts_with("0d");
    char* end;
    uint64_t value = strtoull(text.c_str() + (isReal ? 2 : 0), &end, isReal ? 16 : 0);
    if (*end != 0 && *end != 'U') refuse(text + " as a number");
    return value;
  }

  bool atNumber() const { return isdigit(peek()[0]) || peek()[0] == '-'; }

  // For the directives that have no semicolon.
  void skipRestOfLine() {
    while (!atEnd() && tokens[position].line == tokens[position - 1].line) position++;
  }

  // Goes past the next semicolon or pair of braces, whichever comes first.
  void skipStatement() {
    for (int depth = 0;;) {
      const std::string& text = next();
      depth += (text == "{") - (text == "}");
      if (depth == 0 && (text == "}" || text == ";")) return;
    }
  }

  [[noreturn]] void refuse(const std::string& what) const {
    fail(INVALID_PTX, "PTX line %d: the simulator does not support %s",
         position > 0 ? tokens[position - 1].line : 1, what.c_str());
  }

  size_t position = 0;

 private:
  struct Token {
    std::string text;
    int line;
  };

  std::vector<Token> tokens;

  static bool isInWord(char c) {
    return isalnum(c) || c == '_' || c == '.' || c == '%' || c == '$' || c == '-';
  }
};
