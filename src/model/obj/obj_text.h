#pragma once

#include <glm/glm.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace pelage {

// Reads the statements of an OBJ or MTL file: a keyword, and words up to the end of the line.
class ObjText {
 public:
  // Throws unless `text` is 8-bit text.
  explicit ObjText(std::string_view text);

  // Moves to the next statement, past blank lines and comments. False at the end.
  bool next();
  int line() const { return line_; }
  std::string_view keyword() const { return keyword_; }  // in lower case

  // Whether a word is left before any comment.
  bool hasWord();
  std::string_view peekWord();
  std::string_view word();
  // All that is left, since names may hold spaces and '#'.
  std::string_view rest() const;

  // Takes the next word if it is a number, which is infinite if it is too large for a float.
  std::optional<float> number();
  // Takes "1", "1/2", "1//3" or "1/2/3". An index that is left out is 0.
  std::optional<glm::ivec3> corner();

  // Throws if the next word looks like a number with a decimal comma.
  void checkNoComma();

 private:
  std::string_view takeLine();
  bool endsWord(const char* at) const;

  std::string_view text_;       // after this statement
  std::string_view statement_;  // what is left of it
  std::string joined_;
  std::string keyword_;
  int line_ = 0;
};

}  // namespace pelage
