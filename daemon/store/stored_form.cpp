#include "daemon/store/stored_form.h"

#include <libdeflate.h>

#include <memory>
#include <new>
#include <stdexcept>
#include <utility>

#include "daemon/wire/map_chunks.h"
#include "daemon/wire/query.h"

namespace astar::daemon {
namespace {

// libdeflate writes and reads zlib's format in under half of zlib's time.
template <class Coder>
auto owned(Coder* coder, void (*free)(Coder*)) {
  if (coder == nullptr) throw std::bad_alloc();
  return std::unique_ptr<Coder, decltype(free)>(coder, free);
}

Part deflated(const std::string& plain) {
  const auto packer = owned(libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  std::string body(libdeflate_zlib_compress_bound(packer.get(), plain.size()), '\0');
  const std::size_t size =
      libdeflate_zlib_compress(packer.get(), plain.data(), plain.size(), body.data(), body.size());
  return {plain.size(), body.substr(0, size)};
}

v1::MapChunk inflated(const Part& part) {
  constexpr std::uint64_t kLargestPart = 64 << 20;
  const auto unpacker = owned(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  std::string plain(std::min(part.size, kLargestPart), '\0');
  std::size_t size = 0;
  v1::MapChunk chunk;
  if (libdeflate_zlib_decompress(unpacker.get(), part.body.data(), part.body.size(), plain.data(),
                                 plain.size(), &size) != LIBDEFLATE_SUCCESS ||
      size != part.size || !chunk.ParseFromString(plain)) {
    throw std::runtime_error("a part of it fails its checksum");
  }
  return chunk;
}

}  // namespace

PackedMap pack(const Map& map) {
  PackedMap packed;
  wire::write_chunks(map, [&](const v1::MapChunk& chunk) {
    const std::string plain = chunk.SerializeAsString();
    packed.digest = libdeflate_crc32(packed.digest, plain.data(), plain.size());
    packed.parts.push_back(deflated(plain));
    return true;
  });
  return packed;
}

Map unpack_map(std::vector<Part> parts) {
  wire::MapAssembler assembler;
  for (Part& part : parts) assembler.add(inflated(std::exchange(part, {})));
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
