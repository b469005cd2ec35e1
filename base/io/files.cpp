#include "base/io/files.h"

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

namespace btz {
namespace {

constexpr std::string_view kPartialSuffix = ".partial";

fs::file_status statusOf(const fs::path& path) {
  std::error_code unreachable;
  return fs::status(path, unreachable);
}

}  // namespace

bool isPresent(const fs::path& path) {
  std::error_code error;
  if (fs::exists(fs::status(path, error))) return true;
  using enum std::errc;
  if (error != no_such_file_or_directory && error != not_a_directory && error != filename_too_long)
    throw InputError("cannot open {}: {}", path.string(), error.message());
  for (fs::path part = path; part.has_relative_path() && !fs::exists(part, error);
       part = part.parent_path()) {
    if (fs::is_symlink(part, error)) {
      throw InputError("cannot open {}: it is a link to {}, which is not there", part.string(),
                       fs::read_symlink(part, error).string());
    }
  }
  return false;
}

bool isReachable(const fs::path& path) { return fs::exists(statusOf(path)); }
bool isFolder(const fs::path& path) { return fs::is_directory(statusOf(path)); }
bool isOrdinaryFile(const fs::path& path) { return fs::is_regular_file(statusOf(path)); }

bool areOneFile(const fs::path& first, const fs::path& second) {
  std::error_code unreachable;
  return fs::equivalent(first, second, unreachable);
}

std::vector<fs::path> filesIn(const fs::path& folder) {
  if (!isPresent(folder)) return {};
  try {
    return {fs::directory_iterator(folder), {}};
  } catch (const fs::filesystem_error& error) {
    throw InputError("cannot read {}: {}", folder.string(), error.code().message());
  }
}

std::string readFile(const fs::path& path, std::uintmax_t limit) {
  if (isFolder(path)) throw InputError("{} is a folder, not a file", path.string());
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw InputError("cannot open {}: {}", path.string(), std::generic_category().message(errno));
  }
  // A pipe has no size, so the limit is checked while reading, too.
  bool tooLarge = isOrdinaryFile(path) && fs::file_size(path) > limit;
  std::string bytes;
  std::string piece(std::size_t{1} << 16, '\0');
  while (file && !tooLarge) {
    file.read(piece.data(), std::ssize(piece));
    bytes.append(piece, 0, file.gcount());
    tooLarge = bytes.size() > limit;
  }
  if (tooLarge) throw InputError("{} is over the limit of {} bytes", path.string(), limit);
  if (file.bad())
    throw InputError("cannot read {}: {}", path.string(), std::generic_category().message(errno));
  return bytes;
}

std::string contentOrNothing(const fs::path& path) {
  return isPresent(path) ? readFile(path, UINTMAX_MAX) : "";
}

void writeAtomically(const fs::path& path, std::string_view bytes) {
  writeAtomically(path, [&](File& file) { file.write(bytes); });
}

void writeAtomically(const fs::path& path, const std::function<void(File&)>& write) {
  // A name that is taken may be the user's file, or another writer's.
  const fs::path partial =
      fmt::format("{}.{:08x}{}", path.string(), std::random_device()(), kPartialSuffix);
  File file(partial, O_WRONLY | O_CREAT | O_EXCL);
  try {
    write(file);
    file.sync();
    fs::rename(partial, path);
  } catch (...) {
    std::error_code ignored;
    fs::remove(partial, ignored);
    throw;
  }
  syncFolder(fs::absolute(path).parent_path());
}

std::optional<fs::path> targetOfPartial(const fs::path& path) {
  const std::string random = path.stem().extension();
  if (path.extension() != kPartialSuffix || random.size() != 9 ||
      random.find_first_not_of(".0123456789abcdef") != std::string::npos)
    return std::nullopt;
  return fs::path(path).replace_extension().replace_extension();
}

void syncFolder(const fs::path& folder) { File(folder, O_RDONLY).sync(); }

void refreshFolder(const fs::path& folder) {
  std::error_code absent;
  const fs::directory_iterator opened(folder, absent);
}

File::File(fs::path path, int flags)
    : path_(std::move(path)), descriptor_(::open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail("open");
}

File::~File() { ::close(descriptor_); }

// These change the file, though not this object.
// NOLINTBEGIN(readability-make-member-function-const)

void File::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail("write");
    if (written > 0) bytes.remove_prefix(written);
  }
}

void File::truncate(std::uint64_t size) {
  if (::ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail("shorten");
}

void File::sync() {
  // EINVAL: some file systems cannot sync a folder.
  if (::fsync(descriptor_) != 0 && errno != EINVAL) fail("write");
}

// NOLINTEND(readability-make-member-function-const)

std::string File::head(std::size_t bytes) const {
  std::string content(bytes, '\0');
  const ssize_t read = ::pread(descriptor_, content.data(), bytes, 0);
  if (read < 0) fail("read");
  content.resize(read);
  return content;
}

void File::fail(std::string_view attempt) const {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(),
                          fmt::format("cannot {} {}", attempt, path_.string()));
}

}  // namespace btz
