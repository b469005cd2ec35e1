// The records are those of PKWARE's APPNOTE, section 4.3.
#include "base/system/zip_writer.h"

#include <memory>

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include "base/io/bytes.h"

namespace btz {
namespace {

using U16 = std::uint16_t;
using U32 = std::uint32_t;
using U64 = std::uint64_t;

constexpr U16 kZip64Version = 45;
/// In a field whose value stands in a ZIP64 record.
constexpr U32 kElsewhere = UINT32_MAX;

template <class... Numbers>
std::string packed(Numbers... numbers) {
  std::string bytes;
  (appendBytes(bytes, numbers), ...);
  return bytes;
}

/// What an entry's two headers have in common.
std::string entryFields(const std::string& name, U32 crc, const std::string& extra) {
  constexpr U16 kSizesFollow = 8;
  constexpr U16 kDeflated = 8;
  constexpr U16 kFirstDay = 0x21;
  return packed(kZip64Version, kSizesFollow, kDeflated, U16{0}, kFirstDay, crc, kElsewhere,
                kElsewhere, static_cast<U16>(name.size()), static_cast<U16>(extra.size()));
}

template <class... Sizes>
std::string zip64Extra(Sizes... sizes) {
  return packed(U16{1}, U16{8 * sizeof...(sizes)}, U64{sizes}...);
}

}  // namespace

void ZipWriter::add(const std::string& name, const std::function<void(std::string&)>& nextPiece) {
  const U64 offset = written_;
  const std::string unknownSizes = zip64Extra(0U, 0U);
  write(packed(U32{0x04034b50}) + entryFields(name, 0, unknownSizes) + name + unknownSizes);

  const auto stream = std::make_unique<isal_zstream>();
  std::vector<std::uint8_t> tables(ISAL_DEF_LVL1_DEFAULT);
  isal_deflate_init(stream.get());
  stream->level = 1;
  stream->level_buf = tables.data();
  stream->level_buf_size = tables.size();

  const U64 begin = written_;
  U64 size = 0;
  U32 crc = 0;
  std::string piece;
  std::string deflated(1 << 20, '\0');
  while (stream->internal_state.state != ZSTATE_END) {
    if (stream->avail_in == 0 && stream->end_of_stream == 0) {
      piece.clear();
      nextPiece(piece);
      stream->next_in = reinterpret_cast<std::uint8_t*>(piece.data());
      stream->avail_in = piece.size();
      stream->end_of_stream = piece.empty() ? 1 : 0;
      crc = crc32_gzip_refl(crc, stream->next_in, piece.size());
      size += piece.size();
    }
    stream->next_out = reinterpret_cast<std::uint8_t*>(deflated.data());
    stream->avail_out = deflated.size();
    if (isal_deflate(stream.get()) != COMP_OK) throw std::logic_error("ISA-L cannot deflate");
    write({deflated.data(), deflated.size() - stream->avail_out});
  }
  const U64 deflatedSize = written_ - begin;
  write(packed(U32{0x08074b50}, crc, deflatedSize, size));

  const std::string extra = zip64Extra(size, deflatedSize, offset);
  directory_ += packed(U32{0x02014b50}, kZip64Version) + entryFields(name, crc, extra) +
                packed(U16{0}, U16{0}, U16{0}, U32{0}, kElsewhere) + name + extra;
  ++entries_;
}

void ZipWriter::finish() {
  const U64 offset = written_;
  const U64 size = directory_.size();
  write(directory_);
  write(packed(U32{0x06064b50}, U64{44}, kZip64Version, kZip64Version, U32{0}, U32{0}, entries_,
               entries_, size, offset));
  write(packed(U32{0x07064b50}, U32{0}, offset + size, U32{1}));
  write(packed(U32{0x06054b50}, U16{0}, U16{0}, U16{UINT16_MAX}, U16{UINT16_MAX}, kElsewhere,
               kElsewhere, U16{0}));
}

void ZipWriter::write(std::string_view bytes) {
  file_.write(bytes);
  written_ += bytes.size();
}

}  // namespace btz
