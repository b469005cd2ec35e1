#include "base/io/safetensors.h"

#include <algorithm>
#include <cmath>

#include "base/io/bytes.h"
#include "base/io/checksum.h"
#include "base/io/json.h"
#include "base/text.h"

namespace btz {
namespace {

using nlohmann::json;

constexpr std::uintmax_t kMaxFileBytes = std::uintmax_t{4} << 30;
constexpr std::uint64_t kMaxHeaderBytes = 1 << 20;
constexpr const char* kMetadataKey = "__metadata__";
/// Lists the float32 tensors that are verbatim, as a mask with infinities is.
constexpr const char* kVerbatimKey = "verbatim";

// Our headers begin with exactly this, then a checksum of all that follows it. A program that
// changes the weights and copies the metadata spaces its JSON otherwise, so the checksum that it
// carries over is not held against its file.
constexpr std::string_view kOpening = R"({ "__metadata__" : { "crc32" : ")";
constexpr std::string_view kOurSpacing = kOpening.substr(0, kOpening.find("crc32"));
constexpr std::size_t kChecksumDigits = 8;

std::string checksumText(std::string_view bytes) { return fmt::format("{:08x}", checksum(bytes)); }

/// `"key":value` for each member, each after a comma.
std::string furtherMembers(const json& object) {
  std::string text = jsonText(object);
  return object.empty() ? "" : ',' + text.substr(1, text.size() - 2);
}

/// Of one number; 0 for a type that we do not know.
std::size_t bytesOf(const std::string& type) {
  static const std::map<std::string, std::size_t> kBytes{
      {"BOOL", 1}, {"U8", 1},  {"I8", 1},   {"F8_E4M3", 1}, {"F8_E5M2", 1}, {"U16", 2},
      {"I16", 2},  {"F16", 2}, {"BF16", 2}, {"U32", 4},     {"I32", 4},     {"F32", 4},
      {"U64", 8},  {"I64", 8}, {"F64", 8},  {"C64", 8},     {"C128", 16}};
  return kBytes.contains(type) ? kBytes.at(type) : 0;
}

/// `unclaimed` falls by the tensor's size, so that tensors which overlap cannot multiply memory.
Tensor readTensor(const std::string& name, const json& entry, std::string_view data,
                  std::size_t& unclaimed) {
  const auto type = entry.at("dtype").get<std::string>();
  if (bytesOf(type) == 0)
    throw InputError("tensor {} is of the unknown type {}", inQuotes(name), inQuotes(type));
  Tensor tensor;
  std::ranges::transform(entry.at("shape").get_ref<const json::array_t&>(),
                         std::back_inserter(tensor.shape), numberIn<std::int64_t>);
  const auto begin = numberIn<std::size_t>(entry.at("data_offsets").at(0));
  const auto end = numberIn<std::size_t>(entry.at("data_offsets").at(1));
  auto size = static_cast<double>(bytesOf(type));
  for (const std::int64_t extent : tensor.shape)
    size *= extent < 0 ? NAN : static_cast<double>(extent);
  if (end > data.size()) throw InputError("it is cut short");
  if (begin > end || size != static_cast<double>(end - begin) || end - begin > unclaimed) {
    throw InputError("tensor {} does not fit its place in the file", inQuotes(name));
  }
  unclaimed -= end - begin;
  if (type != "F32") {
    tensor.verbatim = {.type = type, .bytes = std::string(data.substr(begin, end - begin))};
    return tensor;
  }
  tensor.values.resize((end - begin) / sizeof(float));
  data.copy(reinterpret_cast<char*>(tensor.values.data()), end - begin, begin);
  return tensor;
}

TensorFile decode(std::string_view bytes) {
  if (bytes.empty()) throw InputError("it is empty");
  ByteReader reader(bytes);
  const auto headerSize = bytes.size() > 8 ? reader.read<std::uint64_t>() : 0;
  if (headerSize == 0 || !reader.rest().starts_with('{')) {
    throw InputError("it is not a safetensors file");
  }
  if (headerSize > kMaxHeaderBytes) {
    throw InputError("its header is over the limit of {} bytes", kMaxHeaderBytes);
  }
  if (ByteReader ours = reader; ours.rest().starts_with(kOurSpacing)) {
    const std::string_view opening = ours.take(kOpening.size());
    const std::string_view expected = ours.take(kChecksumDigits);
    if (opening != kOpening || checksumText(ours.rest()) != expected) {
      throw InputError("it is cut short or damaged: its checksum is wrong");
    }
  }

  const json header = parseJson(reader.take(headerSize));
  TensorFile file;
  std::size_t unclaimed = reader.rest().size();
  for (const auto& [name, entry] : header.items()) {
    if (name == kMetadataKey) {
      entry.get_to(file.metadata);
    } else {
      file.tensors[name] = readTensor(name, entry, reader.rest(), unclaimed);
    }
  }
  file.metadata.erase("crc32");
  if (const auto listed = file.metadata.extract(kVerbatimKey)) {
    for (const json& name : parseJson(listed.mapped())) {
      const auto found = file.tensors.find(name.get<std::string>());
      if (found == file.tensors.end()) continue;
      Tensor& tensor = found->second;
      tensor.verbatim = VerbatimData{.type = tensor.type(), .bytes = std::string(tensor.bytes())};
      tensor.values.clear();
    }
  }
  return file;
}

}  // namespace

std::string_view Tensor::bytes() const {
  if (verbatim) return verbatim->bytes;
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)};
}

std::string safetensorsBytes(const TensorFile& file) {
  // The widest types first, so that each tensor is aligned.
  std::multimap<std::size_t, const Tensors::value_type*, std::greater<>> ordered;
  for (const auto& named : file.tensors) ordered.emplace(bytesOf(named.second.type()), &named);
  json index = json::object();
  json metadata = file.metadata;
  json verbatimFloats;
  std::string data;
  for (const auto& [width, named] : ordered) {
    const auto& [name, tensor] = *named;
    const std::size_t begin = data.size();
    data += tensor.bytes();
    index[name] = {
        {"dtype", tensor.type()}, {"shape", tensor.shape}, {"data_offsets", {begin, data.size()}}};
    if (tensor.verbatim && tensor.type() == "F32") verbatimFloats.push_back(name);
  }
  if (!verbatimFloats.empty()) metadata[kVerbatimKey] = jsonText(verbatimFloats);
  std::string checked = '"' + furtherMembers(metadata) + '}' + furtherMembers(index) + '}';
  const std::size_t openingSize = kOpening.size() + kChecksumDigits;
  // Readers that map the file want the data aligned.
  while ((openingSize + checked.size()) % 8 != 0) checked += ' ';

  std::string bytes;
  appendBytes<std::uint64_t>(bytes, openingSize + checked.size());
  checked += data;
  bytes.append(kOpening).append(checksumText(checked)).append(checked);
  return bytes;
}

void writeSafetensors(const fs::path& path, const TensorFile& file) {
  writeAtomically(path, safetensorsBytes(file));
}

TensorFile readSafetensors(const fs::path& path) {
  return parseSafetensors(readFile(path, kMaxFileBytes), path.string());
}

TensorFile parseSafetensors(std::string_view bytes, const std::string& origin) {
  try {
    return decode(bytes);
  } catch (const InputError& error) {
    throw DamagedFile("{}: {}", origin, error.what());
  } catch (const json::exception& error) {
    throw DamagedFile("{}: its header is damaged: {}", origin, inQuotes(error.what()));
  }
}

}  // namespace btz
