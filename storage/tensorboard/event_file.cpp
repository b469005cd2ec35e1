#include "storage/tensorboard/event_file.h"

#include <bit>
#include <chrono>

#include <event.pb.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <isa-l/crc.h>

#include "base/io/bytes.h"

namespace btz {
namespace {

constexpr std::string_view kPrefix = "events.out.tfevents.";
constexpr std::string_view kSuffix = ".btzero";

/// CRC-32C, masked as TFRecord has it.
std::uint32_t maskedChecksum(std::string bytes) {
  const std::uint32_t crc = ~crc32_iscsi(reinterpret_cast<unsigned char*>(bytes.data()),
                                         static_cast<int>(bytes.size()), UINT32_MAX);
  return std::rotr(crc, 15) + 0xa282ead8;
}

/// As a TFRecord.
std::string framed(const tensorboard::Event& event) {
  const std::string content = event.SerializeAsString();
  std::string record;
  appendBytes<std::uint64_t>(record, content.size());
  appendBytes(record, maskedChecksum(record));
  record += content;
  appendBytes(record, maskedChecksum(content));
  return record;
}

double wallTime() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

fs::path freshFile(const fs::path& folder) {
  for (const auto& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with(kPrefix) || !name.ends_with(kSuffix)) continue;
    // A running TensorBoard would hang on to a deleted file. So this start empties it, and the next
    // one deletes it.
    if (entry.file_size() == 0) {
      fs::remove(entry.path());
    } else {
      fs::resize_file(entry.path(), 0);
    }
  }
  // TensorBoard moves on to a file whose name sorts later.
  return folder / fmt::format("{}{:.3f}{}", kPrefix, wallTime(), kSuffix);
}

}  // namespace

EventFile::EventFile(const fs::path& folder, double seconds)
    : origin_(wallTime() - seconds), file_(freshFile(folder), O_WRONLY | O_CREAT | O_TRUNC) {
  tensorboard::Event event;
  event.set_wall_time(origin_);
  event.set_file_version("brain.Event:2");
  file_.write(framed(event));
  // This makes a running TensorBoard forget all steps that it has read so far.
  event.clear_file_version();
  event.mutable_session_log()->set_status(tensorboard::SessionLog::START);
  file_.write(framed(event));
}

void EventFile::append(std::map<std::string, double> row) {
  tensorboard::Event event;
  event.set_wall_time(origin_ + row.at("seconds"));
  event.set_step(static_cast<std::int64_t>(row.extract("generation").mapped()));
  for (const auto& [name, number] : row) {
    tensorboard::Scalar& scalar = *event.mutable_summary()->add_value();
    scalar.set_tag(name);
    scalar.set_simple_value(static_cast<float>(number));
  }
  file_.write(framed(event));
}

}  // namespace btz
