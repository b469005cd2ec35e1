#include "storage/tensorboard/records.h"

#include <bit>

#include <event.pb.h>
#include <isa-l/crc.h>

#include "base/io/bytes.h"

namespace btz {
namespace {

/// CRC-32C, masked as TFRecord has it.
std::uint32_t maskedChecksum(std::string bytes) {
  const std::uint32_t crc = ~crc32_iscsi(reinterpret_cast<unsigned char*>(bytes.data()),
                                         static_cast<int>(bytes.size()), UINT32_MAX);
  return std::rotr(crc, 15) + 0xa282ead8;
}

std::string framed(const tensorboard::Event& event) {
  const std::string content = event.SerializeAsString();
  std::string record;
  appendBytes<std::uint64_t>(record, content.size());
  appendBytes(record, maskedChecksum(record));
  record += content;
  appendBytes(record, maskedChecksum(content));
  return record;
}

}  // namespace

std::string versionRecord(double wallTime) {
  tensorboard::Event event;
  event.set_wall_time(wallTime);
  event.set_file_version("brain.Event:2");
  return framed(event);
}

std::string startRecord(double wallTime) {
  tensorboard::Event event;
  event.set_wall_time(wallTime);
  event.mutable_session_log()->set_status(tensorboard::SessionLog::START);
  return framed(event);
}

std::string scalarsRecord(double wallTime, std::int64_t step,
                          const std::map<std::string, double>& scalars) {
  tensorboard::Event event;
  event.set_wall_time(wallTime);
  event.set_step(step);
  for (const auto& [name, number] : scalars) {
    tensorboard::Scalar& scalar = *event.mutable_summary()->add_value();
    scalar.set_tag(name);
    scalar.set_simple_value(static_cast<float>(number));
  }
  return framed(event);
}

}  // namespace btz
