#include "readers/tiff_file.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>

#include "readers/input.h"
#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {

void TiffFile::open(const char* mode) {
  const auto read = [](thandle_t handle, void* into, tmsize_t size) -> tmsize_t {
    auto& file = *static_cast<TiffFile*>(handle);
    const std::size_t count =
        file.at_ < file.bytes_.size() ? file.bytes_.copy(static_cast<char*>(into), size, file.at_) : 0;
    file.at_ += count;
    file.is_cut_off_ |= count < static_cast<std::size_t>(size) && file.output_ == nullptr;
    return static_cast<tmsize_t>(count);
  };
  const auto write = [](thandle_t handle, void* from, tmsize_t size) -> tmsize_t {
    auto& file = *static_cast<TiffFile*>(handle);
    try {
      file.output_->resize(std::max<std::size_t>(file.output_->size(), file.at_ + size));
    } catch (const std::bad_alloc&) {
      return -1;
    }
    std::memcpy(file.output_->data() + file.at_, from, size);
    file.bytes_ = *file.output_;
    file.at_ += size;
    return size;
  };
  const auto seek = [](thandle_t handle, toff_t offset, int whence) -> toff_t {
    auto& file = *static_cast<TiffFile*>(handle);
    if (whence == SEEK_CUR) offset += file.at_;
    if (whence == SEEK_END) offset += file.bytes_.size();
    return file.at_ = offset;
  };
  const auto size = [](thandle_t handle) -> toff_t { return static_cast<TiffFile*>(handle)->bytes_.size(); };
  const auto on_error = [](TIFF*, void* handle, const char*, const char* format, va_list arguments) {
    std::array<char, 200> text{};
    std::vsnprintf(text.data(), text.size(), format, arguments);
    static_cast<TiffFile*>(handle)->error_ = text.data();
    return 1;
  };

  const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                 TIFFOpenOptionsFree);
  if (!options) throw std::bad_alloc();
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
  // It warns of every tag that it does not know.
  TIFFOpenOptionsSetWarningHandlerExtR(
      options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
  TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), static_cast<tmsize_t>(kMaxWholeFileBytes - 1));
  tiff_.reset(TIFFClientOpenExt(
      "", mode, this, read, write, seek, [](thandle_t) { return 0; }, size, nullptr, nullptr, options.get()));
  check(tiff_ != nullptr);
}

void TiffFile::check(bool has_worked) const {
  // libtiff only warns of a tag that it cannot read, and that may be the no-data value.
  if (is_cut_off_) reject("the TIFF is cut off");
  if (!has_worked) reject("the TIFF is damaged, or of a kind that libtiff lacks: {}", excerpt(error_));
}

// Another library in the process may have declared these tags to libtiff, and in its own way.
std::size_t TiffFile::find(GeoTag tag, TIFFDataType type, const void*& values) const {
  const auto number = static_cast<ttag_t>(tag);
  const TIFFField* field = TIFFFindField(get(), number, TIFF_ANY);
  if (field == nullptr) return 0;
  if (TIFFFieldDataType(field) != type) reject("the tag {} has values of the wrong type", number);
  const auto counted = [&](auto count) -> std::size_t {
    return TIFFGetField(get(), number, &count, &values) != 0 && values != nullptr ? count : 0;
  };
  if (TIFFFieldSetGetCountSize(field) == 4) return counted(std::uint32_t{});
  if (TIFFFieldSetGetCountSize(field) == 2) return counted(std::uint16_t{});
  const bool has_text = type == TIFF_ASCII && TIFFGetField(get(), number, &values) != 0;
  return has_text ? std::strlen(static_cast<const char*>(values)) : 0;
}

std::string_view TiffFile::text(GeoTag tag) const {
  const std::span<const char> letters = values<char>(tag, TIFF_ASCII);
  return {letters.begin(), std::ranges::find(letters, '\0')};
}

void TiffFile::set(GeoTag tag, TIFFDataType type, const void* values, std::size_t count) {
  static std::array<char, 4> name = {"geo"};
  const auto number = static_cast<ttag_t>(tag);
  const TIFFFieldInfo info{number,
                           TIFF_VARIABLE,
                           TIFF_VARIABLE,
                           type,
                           FIELD_CUSTOM,
                           1,
                           static_cast<unsigned char>(type != TIFF_ASCII),
                           name.data()};
  check(TIFFMergeFieldInfo(get(), &info, 1) == 0);
  check((type == TIFF_ASCII ? TIFFSetField(get(), number, values)
                            : TIFFSetField(get(), number, static_cast<int>(count), values)) != 0);
}

}  // namespace astar::formats
