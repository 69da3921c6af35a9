#include "readers/xml.h"

#include <expat.h>

#include <algorithm>
#include <exception>
#include <memory>
#include <string>

#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

class XmlReader {
 public:
  XmlReader(Input& input, const XmlVisitor& visitor) : input_(input), visitor_(visitor) {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(parser_.get(), handle<&XmlReader::start>, handle<&XmlReader::end>);
    XML_SetCharacterDataHandler(parser_.get(), handle<&XmlReader::add_text>);
    XML_SetEntityDeclHandler(parser_.get(), handle<&XmlReader::refuse_entity>);
  }

  void read() {
    std::size_t fed = 0;
    for (bool is_last = false; !is_last;) {
      const std::string_view piece = input_.head().substr(0, kHeadBytes);
      is_last = piece.empty();
      const XML_Status status =
          XML_Parse(parser_.get(), piece.data(), static_cast<int>(piece.size()), static_cast<int>(is_last));
      if (thrown_) std::rethrow_exception(thrown_);
      input_.blame(XML_GetCurrentLineNumber(parser_.get()));
      if (status != XML_STATUS_OK)
        reject("the XML is faulty: {}", XML_ErrorString(XML_GetErrorCode(parser_.get())));
      input_.skip(piece.size());
      // An unfinished tag is scanned again with each piece.
      fed = std::exchange(has_advanced_, false) ? 0 : fed + piece.size();
      if (fed > kMaxLineBytes) fail(Fault::over_limit, "a tag is past the limit of {} bytes", kMaxLineBytes);
    }
    input_.blame(0);
  }

 private:
  // An exception must not pass through Expat.
  template <auto member, class... Arguments>
  static void handle(void* data, Arguments... arguments) {
    auto& self = *static_cast<XmlReader*>(data);
    if (self.thrown_) return;
    try {
      self.has_advanced_ = true;
      self.input_.blame(XML_GetCurrentLineNumber(self.parser_.get()));
      (self.*member)(arguments...);
    } catch (...) {
      self.thrown_ = std::current_exception();
      XML_StopParser(self.parser_.get(), XML_FALSE);
    }
  }

  void start(const char* name, const char** attributes) {
    if (++depth_ > kMaxNesting) fail(Fault::over_limit, "elements nest past the limit of {}", kMaxNesting);
    text_.clear();
    visitor_.on_start({name, attributes});
  }

  void end(const char* name) {
    --depth_;
    visitor_.on_end(name, text_);
    text_.clear();
  }

  void add_text(const char* text, int size) { text_.append(text, size); }

  // An entity can name another file, or grow without bound.
  void refuse_entity(const char* name, int /*is_parameter*/, const char* /*value*/, int /*size*/,
                     const char* /*base*/, const char* /*system*/, const char* /*public_id*/,
                     const char* /*notation*/) const {
    reject("the XML declares the entity {}; entities are not read", excerpt(name));
  }

  Input& input_;
  const XmlVisitor& visitor_;
  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate(nullptr),
                                                                       XML_ParserFree};
  std::string text_;
  int depth_ = 0;
  bool has_advanced_ = false;
  std::exception_ptr thrown_;
};

}  // namespace

std::optional<std::string_view> XmlElement::find(std::string_view attribute) const {
  for (const char** pair = attributes; *pair != nullptr; pair += 2) {
    if (attribute == pair[0]) return pair[1];
  }
  return std::nullopt;
}

std::string_view XmlElement::require(std::string_view attribute) const {
  const auto value = find(attribute);
  if (!value) reject("<{}> has no {}", name, attribute);
  return *value;
}

void read_xml(Input& input, const XmlVisitor& visitor) { XmlReader(input, visitor).read(); }

std::string_view root_of_xml(std::string_view head) {
  for (head = from_first_mark(head); head.starts_with("<?") || head.starts_with("<!");) {
    const std::string_view close = head.starts_with("<!--") ? "-->" : ">";
    const std::size_t end = head.find(close);
    head = end == std::string_view::npos ? "" : from_first_mark(head.substr(end + close.size()));
  }
  return head.starts_with('<') ? head.substr(1, head.find_first_of(" \t\r\n/>") - 1) : "";
}

}  // namespace astar::formats
