#include <fcntl.h>

#include "base/io/bytes.h"
#include "base/io/checksummed_file.h"
#include "base/io/safetensors.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

/// Every truncation must be refused, and so must every flipped bit that changes what is read.
template <class Read>
void expectDamageNoticed(const fs::path& path, const Read& read) {
  const std::string sound = contentOf(path);
  const auto original = read();
  const auto overwrite = [&](const std::string& bytes) {
    File(path, O_WRONLY | O_TRUNC).write(bytes);
  };
  for (std::size_t index = 0; index < sound.size(); ++index) {
    overwrite(sound.substr(0, index));
    EXPECT_THAT(read, isRefused(path.string())) << index;
    std::string flipped = sound;
    flipped[index] ^= 4;
    overwrite(flipped);
    try {
      EXPECT_EQ(read(), original) << index;
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), testing::HasSubstr(path.string()));
    }
  }
}

TEST(Files, ChecksumIsTheStandardCrc32) { EXPECT_EQ(checksum("123456789"), 0xcbf43926); }

TEST(Files, AFailedWriteLeavesAllAsItWas) {
  const TemporaryFolder folder;
  writeAtomically(folder / "file", "old");
  writeAtomically(folder / "file.partial", "mine");
  const auto fail = [](File& file) {
    file.write("new");
    throw std::runtime_error("the disk is full");
  };
  EXPECT_THROW(writeAtomically(folder / "file", fail), std::runtime_error);
  EXPECT_EQ(contentOf(folder / "file"), "old");
  EXPECT_EQ(contentOf(folder / "file.partial"), "mine");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder / ""), {}), 2);
}

TEST(Files, ReadingNamesWhatIsWrong) {
  const TemporaryFolder folder;
  writeAtomically(folder / "file", "12345");
  EXPECT_EQ(readFile(folder / "file", 5), "12345");
  EXPECT_THAT([&] { readFile(folder / "file", 4); }, isRefused("over the limit"));
  EXPECT_THAT([&] { readFile(folder / "none", 4); }, isRefused("No such file"));
  EXPECT_THAT([&] { readFile(folder / "", 4); }, isRefused("is a folder"));
}

TEST(Files, AChecksummedFileNoticesDamageAndLaterVersions) {
  const TemporaryFolder folder;
  const FileHeader header{.kind = "test", .version = 1};
  writeChecksummed(folder / "file", header, "content");
  EXPECT_EQ(readChecksummed(folder / "file", header), "content");
  const FileHeader later{.kind = "test", .version = 2};
  EXPECT_EQ(readChecksummed(folder / "file", later), "content");
  writeChecksummed(folder / "later", later, "content");
  EXPECT_THAT([&] { readChecksummed(folder / "later", header); }, isRefused("version 2"));
  expectDamageNoticed(folder / "file", [&] { return readChecksummed(folder / "file", header); });
}

TEST(Safetensors, RoundTripsAndNoticesDamage) {
  const TemporaryFolder folder;
  const TensorFile file{.metadata = {{"note", "a \"quoted\" word"}},
                        .tensors = {{"a", {.shape = {2, 2}, .values = {1, 2, 3, 4}}},
                                    {"b", {.shape = {}, .values = {5}}}}};
  writeSafetensors(folder / "file", file);
  const auto read = [&] {
    const TensorFile back = readSafetensors(folder / "file");
    return std::pair(back.metadata, back.tensors);
  };
  EXPECT_EQ(read(), std::pair(file.metadata, file.tensors));
  expectDamageNoticed(folder / "file", read);
}

TEST(Safetensors, RefusesAHeaderThatLies) {
  const TemporaryFolder folder;
  const auto reading = [&](const std::string& entry) {
    const std::string header = "{\"a\":" + entry + "}";
    std::string bytes;
    appendBytes<std::uint64_t>(bytes, header.size());
    writeAtomically(folder / "file", bytes + header + "12345678");
    return [&] { readSafetensors(folder / "file"); };
  };
  EXPECT_NO_THROW(reading(R"({"dtype":"F32","shape":[2],"data_offsets":[0,8]})")());
  EXPECT_THAT(reading(R"({"dtype":"F17","shape":[4],"data_offsets":[0,8]})"),
              isRefused("unknown type"));
  EXPECT_THAT(reading(R"({"dtype":"F16","shape":[2],"data_offsets":[0,8]})"),
              isRefused("does not fit"));
  EXPECT_THAT(reading(R"({"dtype":"F32","shape":[-1,-2],"data_offsets":[0,8]})"),
              isRefused("does not fit"));
  EXPECT_THAT(
      reading(R"({"dtype":"F32","shape":[1000000000000],"data_offsets":[0,4000000000000]})"),
      isRefused("cut short"));
  for (const std::string numbers :
       {R"([2],"data_offsets":[196e200,8])", R"([2],"data_offsets":[-8,0])",
        R"([2.5],"data_offsets":[0,8])", R"([10000000000000000000],"data_offsets":[0,8])"}) {
    EXPECT_THAT(reading(R"({"dtype":"F32","shape":)" + numbers + '}'),
                isRefused("not a whole number"));
  }
  EXPECT_THAT(reading(R"({"dtype":"F32"})"), isRefused("header is damaged"));
}

}  // namespace
}  // namespace btz
