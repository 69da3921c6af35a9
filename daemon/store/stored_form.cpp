#include "daemon/store/stored_form.h"

#include <zlib.h>

#include <new>
#include <stdexcept>
#include <utility>

#include "daemon/wire/map_chunks.h"
#include "daemon/wire/query.h"

namespace astar::daemon {
namespace {

Bytef* zlib_bytes(std::string& text) { return reinterpret_cast<Bytef*>(text.data()); }

Part deflated(std::string& plain) {
  uLongf size = compressBound(plain.size());
  std::string body(size, '\0');
  if (compress2(zlib_bytes(body), &size, zlib_bytes(plain), plain.size(), Z_BEST_SPEED) != Z_OK) {
    throw std::bad_alloc();
  }
  return {plain.size(), body.substr(0, size)};
}

v1::MapChunk inflated(Part part) {
  constexpr std::uint64_t kLargestPart = 64 << 20;
  uLongf size = std::min(part.size, kLargestPart);
  std::string plain(size, '\0');
  v1::MapChunk chunk;
  if (uncompress(zlib_bytes(plain), &size, zlib_bytes(part.body), part.body.size()) != Z_OK ||
      size != part.size || !chunk.ParseFromString(plain)) {
    throw std::runtime_error("a part of it fails its checksum");
  }
  return chunk;
}

}  // namespace

PackedMap pack(const Map& map) {
  PackedMap packed;
  wire::write_chunks(map, [&](const v1::MapChunk& chunk) {
    std::string plain = chunk.SerializeAsString();
    packed.digest = crc32_z(packed.digest, zlib_bytes(plain), plain.size());
    packed.parts.push_back(deflated(plain));
    return true;
  });
  return packed;
}

Map unpack_map(std::vector<Part> parts) {
  wire::MapAssembler assembler;
  for (Part& part : parts) assembler.add(inflated(std::move(part)));
  return std::move(assembler).finish();
}

std::string pack(const Edit& edit) { return wire::to_wire(edit).SerializeAsString(); }

Edit unpack_edit(const std::string& bytes) {
  v1::Edit edit;
  if (!edit.ParseFromString(bytes)) throw std::runtime_error("an edit cannot be read");
  return wire::from_wire(edit);
}

std::string pack_shape(const Map& map) { return wire::shape_of(map).SerializeAsString(); }

}  // namespace astar::daemon
