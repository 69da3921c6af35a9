#include "daemon/store/stored_form.h"

#include <libdeflate.h>

#include <memory>
#include <new>
#include <optional>
#include <stdexcept>
#include <utility>

#include "wire/known_fields.h"
#include "wire/map_chunks.h"
#include "wire/query.h"

namespace astar::daemon {
namespace {

// No message begins with this. It keeps an older replica that is still running from applying an edit without
// the fields that it does not know.
constexpr char kNewerMark = '\0';

// libdeflate writes and reads zlib's format in under half of zlib's time.
template <class Coder>
auto owned(Coder* coder, void (*free)(Coder*)) {
  if (coder == nullptr) throw std::bad_alloc();
  return std::unique_ptr<Coder, decltype(free)>(coder, free);
}

// Its tables and buffers serve every part of a map.
class Packer {
 public:
  void add(const v1::MapChunk& chunk, PackedMap& packed) {
    chunk.SerializeToString(&plain_);
    packed.digest = libdeflate_crc32(packed.digest, plain_.data(), plain_.size());
    body_.resize(libdeflate_zlib_compress_bound(coder_.get(), plain_.size()));
    const std::size_t size =
        libdeflate_zlib_compress(coder_.get(), plain_.data(), plain_.size(), body_.data(), body_.size());
    packed.parts.push_back({plain_.size(), body_.substr(0, size)});
  }

 private:
  std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> coder_ =
      owned(libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  std::string plain_;
  std::string body_;
};

// Nothing if the part is damaged.
std::optional<v1::MapChunk> inflated(const Part& part) {
  constexpr std::uint64_t kLargestPart = 64 << 20;
  const auto unpacker = owned(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  std::string plain(std::min(part.size, kLargestPart), '\0');
  std::size_t size = 0;
  v1::MapChunk chunk;
  if (libdeflate_zlib_decompress(unpacker.get(), part.body.data(), part.body.size(), plain.data(),
                                 plain.size(), &size) != LIBDEFLATE_SUCCESS ||
      size != part.size || !chunk.ParseFromString(plain)) {
    return std::nullopt;
  }
  return chunk;
}

}  // namespace

PackedMap pack(const Map& map) {
  PackedMap packed;
  Packer packer;
  wire::write_chunks(map, [&](const v1::MapChunk& chunk) {
    packer.add(chunk, packed);
    return true;
  });
  return packed;
}

AnyMap unpack_map(std::vector<Part> parts) {
  wire::MapAssembler assembler;
  for (Part& part : parts) {
    std::optional<v1::MapChunk> chunk = inflated(std::exchange(part, {}));
    if (!chunk) throw std::runtime_error("a part of it fails its checksum");
    assembler.add(*chunk);
  }
  return std::move(assembler).finish();
}

bool is_intact(const Part& part) { return inflated(part).has_value(); }

std::string pack(const Edit& edit) {
  google::protobuf::Arena arena;  // each change is a message, which would otherwise be allocated by itself
  auto& message = *v1::Edit::default_instance().New(&arena);
  wire::write(edit, message);
  message.clear_expected_revision();
  std::string bytes(wire::added_field_in(message).empty() ? 0 : 1, kNewerMark);
  message.AppendToString(&bytes);
  return bytes;
}

Edit unpack_edit(const std::string& bytes) {
  v1::Edit edit;
  const std::size_t skipped = bytes.starts_with(kNewerMark) ? 1 : 0;
  if (!edit.ParseFromArray(bytes.data() + skipped, static_cast<int>(bytes.size() - skipped)))
    throw std::runtime_error("an edit cannot be read");
  return wire::from_wire(edit);
}

std::string pack_shape(const Map& map) { return wire::shape_of(map).SerializeAsString(); }

Moves own_moves(const std::string& shape) {
  v1::MapShape message;
  message.ParseFromString(shape);
  return wire::own_moves(message);
}

}  // namespace astar::daemon
