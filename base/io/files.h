#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/input_error.h"

namespace btz {

namespace fs = std::filesystem;

/// A file that was read to its end, and does not hold what it should. Only such a file may be
/// passed over or deleted: any other failure may be gone at the next try.
struct DamagedFile : InputError {
  using InputError::InputError;
};

/// False only if there surely is no such file or folder. Throws InputError if that cannot be told,
/// as in a folder that may not be read, or behind a link to a disk that is not mounted.
bool isPresent(const fs::path& path);

// These never throw: what cannot be reached counts as absent.
bool isReachable(const fs::path& path);
bool isFolder(const fs::path& path);
bool isOrdinaryFile(const fs::path& path);
bool areOneFile(const fs::path& first, const fs::path& second);

/// None if the folder is absent. Throws InputError if it cannot be read.
std::vector<fs::path> filesIn(const fs::path& folder);

/// Throws InputError if the file cannot be read or holds more than `limit` bytes.
std::string readFile(const fs::path& path, std::uintmax_t limit);

/// The same without a limit. A file that is absent counts as empty.
std::string contentOrNothing(const fs::path& path);

/// Afterwards, even after a power cut, `path` holds either what it held before or all of `bytes`.
/// Meanwhile they are in a new file, NAME.RANDOM.partial.
void writeAtomically(const fs::path& path, std::string_view bytes);

/// If `path` is named as such an unfinished file is: the file that it was to become.
std::optional<fs::path> targetOfPartial(const fs::path& path);

/// Returns once what was added to the folder, or renamed in it, is on the disk.
void syncFolder(const fs::path& folder);

/// Makes this machine see what others have done in a shared folder. NFS may otherwise answer from
/// its cache for up to a minute, but asks the server whenever a folder is opened.
void refreshFolder(const fs::path& folder);

/// An open file. Every failure throws std::system_error, naming it.
class File {
 public:
  File(fs::path path, int flags);
  ~File();
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  /// At most that many bytes from its start.
  [[nodiscard]] std::string head(std::size_t bytes) const;
  void write(std::string_view bytes);
  void truncate(std::uint64_t size);
  /// Returns once what was written is on the disk.
  void sync();
  [[nodiscard]] int descriptor() const { return descriptor_; }

 private:
  [[noreturn]] void fail(std::string_view attempt) const;

  fs::path path_;
  int descriptor_;
};

/// The same, for content that is written piece by piece.
void writeAtomically(const fs::path& path, const std::function<void(File&)>& write);

}  // namespace btz
