#include "train/event_file.h"

#include <bit>
#include <chrono>

#include <fcntl.h>

#include "io/bytes.h"

namespace btz {
namespace {

constexpr std::string_view kPrefix = "events.out.tfevents.";
constexpr std::string_view kSuffix = ".btzero";

double wallTime() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

/// Castagnoli's CRC, masked as TensorFlow's record files have it.
std::uint32_t maskedChecksum(std::string_view bytes) {
  std::uint32_t crc = UINT32_MAX;
  for (const unsigned char byte : bytes) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ (0x82f63b78 * (crc & 1));
  }
  return std::rotr(~crc, 15) + 0xa282ead8;
}

/// Protobuf's wire format. Six fields do not call for its compiler and TensorFlow's schemas.
class Message {
 public:
  Message& integer(int field, std::uint64_t number) { return key(field, 0).varint(number); }

  template <std::floating_point Number>
  Message& real(int field, Number number) {
    appendBytes(key(field, sizeof number == 8 ? 1 : 5).bytes_, number);
    return *this;
  }

  Message& text(int field, std::string_view content) {
    key(field, 2).varint(content.size()).bytes_ += content;
    return *this;
  }

  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  Message& key(int field, int wireType) { return varint(field * 8 + wireType); }

  Message& varint(std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) bytes_ += static_cast<char>(number | 0x80);
    bytes_ += static_cast<char>(number);
    return *this;
  }

  std::string bytes_;
};

// From TensorBoard's event.proto and summary.proto.
constexpr int kEventWallTime = 1;
constexpr int kEventStep = 2;
constexpr int kEventFileVersion = 3;
constexpr int kEventSummary = 5;
constexpr int kSummaryValue = 1;
constexpr int kValueTag = 1;
constexpr int kValueSimple = 2;

std::string record(const Message& event) {
  std::string bytes;
  appendBytes<std::uint64_t>(bytes, event.bytes().size());
  appendBytes(bytes, maskedChecksum(bytes));
  bytes += event.bytes();
  appendBytes(bytes, maskedChecksum(event.bytes()));
  return bytes;
}

fs::path freshFile(const fs::path& folder) {
  for (const auto& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with(kPrefix) && name.ends_with(kSuffix)) fs::remove(entry.path());
  }
  // A TensorBoard that is running moves on to a file whose name sorts later.
  return folder / fmt::format("{}{:.3f}{}", kPrefix, wallTime(), kSuffix);
}

}  // namespace

EventFile::EventFile(const fs::path& folder, const std::vector<MetricsRow>& history)
    : origin_(wallTime() - (history.empty() ? 0 : history.back().at("seconds"))),
      file_(freshFile(folder), O_WRONLY | O_CREAT | O_TRUNC) {
  file_.write(
      record(Message().real(kEventWallTime, origin_).text(kEventFileVersion, "brain.Event:2")));
  for (const MetricsRow& row : history) append(row);
}

void EventFile::append(const MetricsRow& row) {
  Message summary;
  for (const auto& [name, number] : row) {
    if (name == "generation") continue;
    summary.text(
        kSummaryValue,
        Message().text(kValueTag, name).real(kValueSimple, static_cast<float>(number)).bytes());
  }
  file_.write(record(Message()
                         .real(kEventWallTime, origin_ + row.at("seconds"))
                         .integer(kEventStep, static_cast<std::uint64_t>(row.at("generation")))
                         .text(kEventSummary, summary.bytes())));
}

}  // namespace btz
