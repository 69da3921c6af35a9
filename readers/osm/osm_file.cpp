// The only file that includes libosmium, which is slow to compile. The library is never given a path, since
// it would fetch one that looks like a URL.

#include "readers/osm/osm_file.h"

#include <bzlib.h>

#include <algorithm>
#include <osmium/io/pbf_input.hpp>
#include <osmium/io/xml_input.hpp>
#include <osmium/osm.hpp>
#include <protozero/pbf_reader.hpp>
#include <vector>

#include "readers/foreign_formats.h"
#include "solver/fail.h"
#include "solver/map/size_watch.h"

namespace astar::formats::osm {
namespace {

constexpr std::size_t kPieceBytes = std::size_t{1} << 20U;
// Expat counts a buffer's bytes in an int.
constexpr std::size_t kMaxXmlBytes = 2'000'000'000;
constexpr std::size_t kMaxPbfBytes = std::size_t{16} << 30U;
constexpr std::size_t kMaxBzip2Ratio = 100;

bool is_pbf(std::string_view head) { return head.size() > 6 && head.substr(6).starts_with("OSMHeader"); }
bool is_bzip2(std::string_view head) {
  return head.size() > 4 && head.starts_with("BZh") && head.substr(4).starts_with("1AY&SY");
}

// By its first element.
bool is_osm_xml(std::string_view head) {
  for (;;) {
    head.remove_prefix(std::min(head.find_first_not_of("\xEF\xBB\xBF \t\r\n"), head.size()));
    if (!head.starts_with("<?") && !head.starts_with("<!")) return head.starts_with("<osm");
    const std::size_t end = head.find(head.starts_with("<!--") ? "-->" : ">");
    if (end == std::string_view::npos) return false;
    head.remove_prefix(head.find('>', end) + 1);
  }
}

void check_size(std::string_view bytes) {
  SizeWatch::note(bytes.size());
  if (is_pbf(bytes) ? bytes.size() <= kMaxPbfBytes : bytes.size() <= kMaxXmlBytes) return;
  fail(Fault::over_limit, "the file is past the limit of {} bytes as XML, or {} as PBF", kMaxXmlBytes,
       kMaxPbfBytes);
}

// Parallel compressors write many streams in a row, of which libosmium reads only the first from memory.
std::string unpack_bzip2(std::string& packed) {
  std::string plain;
  for (std::size_t used = 0; used < packed.size();) {
    bz_stream stream{};
    if (BZ2_bzDecompressInit(&stream, 0, 0) != BZ_OK) throw std::bad_alloc();
    const std::unique_ptr<bz_stream, int (*)(bz_stream*)> closer(&stream, BZ2_bzDecompressEnd);
    stream.next_in = &packed[used];
    stream.avail_in = static_cast<unsigned>(packed.size() - used);
    for (int status = BZ_OK; status != BZ_STREAM_END;) {
      constexpr unsigned kStep = 1U << 16U;
      plain.resize(plain.size() + kStep);
      stream.next_out = &plain[plain.size() - kStep];
      stream.avail_out = kStep;
      status = BZ2_bzDecompress(&stream);
      plain.resize(plain.size() - stream.avail_out);
      if (status != BZ_STREAM_END && (status != BZ_OK || stream.avail_out > 0))
        reject("the bzip2 stream is damaged or cut off");
      if (plain.size() > (kMaxBzip2Ratio * packed.size()) + (32 * kPieceBytes))
        fail(Fault::over_limit,
             "the bzip2 stream unpacks past the limit of {} times its size; unpack it first", kMaxBzip2Ratio);
      check_size(plain);
    }
    used = packed.size() - stream.avail_in;
  }
  return plain;
}

// The length of the first block of PBF: four bytes, the header whose length they give, and the data whose
// length that gives.
std::size_t block_size(std::string_view bytes) {
  constexpr protozero::pbf_tag_type kDataSize = 3;
  std::size_t size = 0;
  for (const char byte : bytes.substr(0, 4)) size = (size << 8U) | static_cast<unsigned char>(byte);
  size += 4;
  if (size <= bytes.size()) {
    protozero::pbf_reader header(bytes.data() + 4, size - 4);
    if (header.next(kDataSize, protozero::pbf_wire_type::varint)) size += header.get_uint32();
  }
  if (size > bytes.size()) reject("the file is cut off");
  return size;
}

class Decoder {
 public:
  explicit Decoder(const Visitor& visitor) : visitor_(visitor) {}

  void read(std::string_view bytes, const char* format) {
    namespace bits = osmium::osm_entity_bits;
    const auto wanted = (visitor_.node ? bits::node : bits::nothing) |
                        (visitor_.way ? bits::way : bits::nothing) |
                        (visitor_.relation ? bits::relation : bits::nothing);
    osmium::io::Reader reader(osmium::io::File(bytes.data(), bytes.size(), format), pool_, wanted,
                              osmium::io::read_meta::no);
    if (reader.header().has_multiple_object_versions())
      reject("this file holds changes or history, and not the map as it stands at one time");
    while (const osmium::memory::Buffer buffer = reader.read()) {
      for (const osmium::OSMObject& object : buffer.select<osmium::OSMObject>()) {
        if (object.visible()) visit(object);
      }
    }
    reader.close();
  }

 private:
  static std::optional<Point> point_of(osmium::Location location) {
    return location.valid() ? std::optional(Point{location.lon(), location.lat()}) : std::nullopt;
  }

  void visit(const osmium::OSMObject& object) {
    tags_.clear();
    for (const osmium::Tag& tag : object.tags()) tags_.push_back({tag.key(), tag.value()});
    // NOLINTBEGIN(*-static-cast-downcast): the library's objects have no virtual functions
    if (object.type() == osmium::item_type::node) {
      const std::optional<Point> point = point_of(static_cast<const osmium::Node&>(object).location());
      if (point) visitor_.node(object.id(), *point, {tags_});
    } else if (object.type() == osmium::item_type::way) {
      nodes_.clear();
      for (const osmium::NodeRef& node : static_cast<const osmium::Way&>(object).nodes())
        nodes_.push_back({node.ref(), point_of(node.location())});
      visitor_.way(object.id(), nodes_, {tags_});
    } else if (object.type() == osmium::item_type::relation) {
      members_.clear();
      for (const osmium::RelationMember& member : static_cast<const osmium::Relation&>(object).members())
        members_.push_back({osmium::item_type_to_char(member.type()), member.ref(), member.role()});
      visitor_.relation(object.id(), members_, {tags_});
    }
    // NOLINTEND(*-static-cast-downcast)
  }

  const Visitor& visitor_;
  osmium::thread::Pool pool_{2};  // not the library's own, whose threads would outlast the call
  std::vector<Tag> tags_;
  std::vector<WayNode> nodes_;
  std::vector<Member> members_;
};

}  // namespace

bool has_osm_signature(std::string_view head) { return is_pbf(head) || is_osm_xml(head) || is_bzip2(head); }

OsmFile::OsmFile(Input& input) {
  for (std::string_view piece; !(piece = input.peek(kPieceBytes)).empty(); input.skip(piece.size()))
    check_size(bytes_ += piece);
  if (is_bzip2(bytes_)) {
    std::string plain = unpack_bzip2(bytes_);
    if (!is_pbf(plain) && !is_osm_xml(plain)) refuse_foreign_format(bytes_);
    bytes_ = std::move(plain);
  }
  if (is_pbf(bytes_)) return;
  // libosmium would read these objects as if they were there.
  if (bytes_.find("action='delete'") != std::string::npos ||
      bytes_.find("action=\"delete\"") != std::string::npos)
    reject(
        "the file has objects that an editor has marked as deleted; purge them, or upload them, and save "
        "again");
}

void OsmFile::read(const Visitor& visitor) const try {
  Decoder decoder(visitor);
  if (!is_pbf(bytes_)) return decoder.read(bytes_, "osm");
  // libosmium moves the rest of a buffer up after each block, so it is given a few blocks at a time. More
  // would swell the heaps of its threads, which outlast them.
  constexpr std::size_t kBatchBytes = std::size_t{128} << 10U;
  const std::string header = bytes_.substr(0, block_size(bytes_));
  std::string_view rest = std::string_view(bytes_).substr(header.size());
  do {
    std::size_t size = 0;
    while (size < std::min(kBatchBytes, rest.size())) size += block_size(rest.substr(size));
    decoder.read(header + std::string(rest.substr(0, size)), "pbf");
    rest.remove_prefix(size);
  } while (!rest.empty());
} catch (const Error&) {
  throw;
} catch (const std::bad_alloc&) {
  throw;
} catch (const std::exception& error) {
  reject("the OpenStreetMap data cannot be read: {:.200}", error.what());
}

}  // namespace astar::formats::osm
