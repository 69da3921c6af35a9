#include "readers/byte_source.h"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <new>
#include <system_error>

#include "solver/fail.h"
#include "solver/system.h"

namespace astar::formats {
namespace {

constexpr std::size_t kPieceBytes = std::size_t{128} << 10U;
// Tables of arcs shrink about 4 to 20 times.
constexpr std::uint64_t kMaxPackingRatio = 100;

[[noreturn]] void fail_with_errno(std::string_view path) {
  const int code = errno;
  fail(code == ENOENT ? Fault::not_found : Fault::invalid_input, "cannot read {}: {}", path,
       std::generic_category().message(code));
}

}  // namespace

void ByteSource::Close::operator()(std::FILE* file) const { std::fclose(file); }

void ByteSource::Close::operator()(z_stream_s* stream) const {
  inflateEnd(stream);
  delete stream;
}

ByteSource ByteSource::open(const std::string& path) {
  ByteSource source({});
  source.file_.reset(open_for_reading(path_from_utf8(path)));
  if (!source.file_) fail_with_errno(path);
  return source;
}

bool ByteSource::refill() {
  if (stored_.empty() && file_) {
    file_piece_.resize(kPieceBytes);
    stored_ = {file_piece_.data(), std::fread(file_piece_.data(), 1, kPieceBytes, file_.get())};
    if (std::ferror(file_.get()) != 0) fail_with_errno("it");
  }
  return !stored_.empty();
}

std::string_view ByteSource::next_piece() {
  refill();
  if (!started_ && stored_.starts_with("\x1F\x8B")) {
    gzip_.reset(new z_stream{});
    if (inflateInit2(gzip_.get(), MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
    unpacked_piece_.resize(kPieceBytes);
  }
  started_ = true;
  if (gzip_) return unpack();
  const std::string_view piece = stored_.substr(0, kPieceBytes);
  stored_.remove_prefix(piece.size());
  return piece;
}

std::string_view ByteSource::unpack() {
  z_stream& stream = *gzip_;
  stream.next_out = reinterpret_cast<Bytef*>(unpacked_piece_.data());
  stream.avail_out = kPieceBytes;
  while (stream.avail_out > 0) {
    const bool more = refill();
    if (between_members_) {
      if (!more) break;
      // Archivers pad a stream with zeros.
      stored_.remove_prefix(std::min(stored_.find_first_not_of('\0'), stored_.size()));
      if (stored_.empty()) continue;
      inflateReset(&stream);
    }
    const std::size_t offered = std::min(stored_.size(), kPieceBytes);
    stream.next_in = reinterpret_cast<const Bytef*>(stored_.data());
    stream.avail_in = static_cast<uInt>(offered);
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status == Z_BUF_ERROR) reject("the gzip stream is cut off");
    if (status != Z_OK && status != Z_STREAM_END) {
      reject("the gzip stream is damaged: {}", stream.msg != nullptr ? stream.msg : zError(status));
    }
    between_members_ = status == Z_STREAM_END;
    stored_.remove_prefix(offered - stream.avail_in);
    allow(kMaxPackingRatio * (offered - stream.avail_in));
  }
  const std::size_t size = kPieceBytes - stream.avail_out;
  unpacked_bytes_ += size;
  if (unpacked_bytes_ > allowance_) {
    fail(Fault::over_limit, "the gzip stream unpacks past the limit of {} times its size; unpack it first",
         kMaxPackingRatio);
  }
  return {unpacked_piece_.data(), size};
}

}  // namespace astar::formats
