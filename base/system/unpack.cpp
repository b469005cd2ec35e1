#include "base/system/unpack.h"

#include <filesystem>
#include <memory>
#include <optional>

#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>

#include "base/input_error.h"
#include "base/scope_exit.h"
#include "base/text.h"

namespace btz {
namespace {

constexpr std::size_t kUnpackedPieceBytes = 1 << 16;

void checkUnpackedSize(const std::string& bytes, std::uintmax_t limit, const std::string& origin) {
  if (bytes.size() > limit) {
    throw InputError("{} is over the limit of {} bytes once unpacked", origin, limit);
  }
}

/// By zlib, since libarchive does not check gzip's checksums.
std::string gunzipped(std::string& packed, std::uintmax_t limit, const std::string& origin) {
  constexpr int kGzipWindowBits = 16 + MAX_WBITS;
  z_stream stream{};
  int status = inflateInit2(&stream, kGzipWindowBits);
  const ScopeExit endStream([&] { inflateEnd(&stream); });
  stream.next_in = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  std::string bytes;
  std::string piece(kUnpackedPieceBytes, '\0');
  while (status == Z_OK) {
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = kUnpackedPieceBytes;
    status = inflate(&stream, Z_NO_FLUSH);
    bytes.append(piece, 0, piece.size() - stream.avail_out);
    checkUnpackedSize(bytes, limit, origin);
    // Another gzip file may have been appended; tar pads with zeros.
    if (status == Z_STREAM_END && stream.avail_in > 0 && *stream.next_in != 0)
      status = inflateReset(&stream);
  }
  if (status != Z_STREAM_END) {
    throw InputError("{} is compressed with gzip, but cannot be unpacked: {}", origin,
                     stream.msg == nullptr ? "it is cut short" : stream.msg);
  }
  return bytes;
}

class ArchiveReader {
 public:
  ArchiveReader(std::string_view bytes, std::string origin) : origin_(std::move(origin)) {
    // Not all filters, since some of them run other programs.
    for (const auto support : {archive_read_support_filter_bzip2, archive_read_support_filter_xz,
                               archive_read_support_filter_zstd, archive_read_support_format_zip,
                               archive_read_support_format_tar, archive_read_support_format_raw,
                               archive_read_support_format_empty}) {
      support(archive_.get());
    }
    check(archive_read_open_memory(archive_.get(), bytes.data(), bytes.size()));
  }

  /// Goes to the next file, and returns its name.
  std::optional<std::filesystem::path> nextFile() {
    for (archive_entry* entry = nullptr;
         check(archive_read_next_header(archive_.get(), &entry)) != ARCHIVE_EOF;) {
      const char* stored = archive_entry_pathname(entry);
      std::filesystem::path name = stored == nullptr ? "" : stored;
      // macOS packs a file's attributes as a second file.
      if (archive_entry_filetype(entry) == AE_IFREG && !name.filename().string().starts_with("._"))
        return name;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool isPlain() const {
    const int format = archive_format(archive_.get());
    return archive_filter_code(archive_.get(), 0) == ARCHIVE_FILTER_NONE &&
           (format == ARCHIVE_FORMAT_RAW || format == ARCHIVE_FORMAT_EMPTY);
  }

  [[nodiscard]] const char* archiveName() const {
    return archive_format(archive_.get()) == ARCHIVE_FORMAT_ZIP ? "zip" : "tar";
  }

  std::string content(std::uintmax_t limit) {
    std::string bytes;
    std::string piece(kUnpackedPieceBytes, '\0');
    while (const la_ssize_t size = archive_read_data(archive_.get(), piece.data(), piece.size())) {
      if (size < 0) fail();
      bytes.append(piece, 0, size);
      checkUnpackedSize(bytes, limit, origin_);
    }
    return bytes;
  }

 private:
  /// A warning is about a file's name or owner, which we do not need.
  int check(int status) {
    if (status < ARCHIVE_WARN) fail();
    return status;
  }

  [[noreturn]] void fail() const {
    const char* cause = archive_error_string(archive_.get());
    throw InputError("{} is compressed, but cannot be unpacked: {}", origin_,
                     withoutControls(trimmed(cause == nullptr ? "it is damaged" : cause), '?'));
  }

  std::string origin_;
  std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
};

}  // namespace

std::string unpacked(std::string bytes, std::uintmax_t limit, const std::string& origin) {
  if (bytes.starts_with("\x1f\x8b")) bytes = gunzipped(bytes, limit, origin);
  ArchiveReader reader(bytes, origin);
  auto name = reader.nextFile();
  if (reader.isPlain()) return bytes;
  std::string content = name ? reader.content(limit) : "";
  int files = 0;
  for (; name; name = reader.nextFile(), ++files) {
    if (*name == "[Content_Types].xml" || *name == "content.xml") {
      throw InputError("{} is an office document (docx, xlsx or odt): save it as plain text",
                       origin);
    }
  }
  if (files > 1) {
    throw InputError("{} is a {} archive of {} files: unpack it, and name one", origin,
                     reader.archiveName(), files);
  }
  return content;
}

}  // namespace btz
