#pragma once

#include <array>
#include <cassert>
#include <cstddef>

namespace btz {

/// A list that lives in place, for loops that must not allocate. Its storage starts out unwritten.
template <class Item, std::size_t kCapacity>
class FixedList {
 public:
  using value_type = Item;
  using const_iterator = const Item*;

  constexpr void push(const Item& item) {
    assert(size_ < kCapacity);
    items_[size_++] = item;
  }
  constexpr void pop() { --size_; }
  constexpr void clear() { size_ = 0; }
  constexpr void resize(std::size_t size) { size_ = size; }

  [[nodiscard]] constexpr std::size_t size() const { return size_; }
  [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
  constexpr Item& operator[](std::size_t index) { return items_[index]; }
  constexpr const Item& operator[](std::size_t index) const { return items_[index]; }
  [[nodiscard]] constexpr Item& back() { return items_[size_ - 1]; }
  [[nodiscard]] constexpr Item* begin() { return items_.data(); }
  [[nodiscard]] constexpr Item* end() { return items_.data() + size_; }
  [[nodiscard]] constexpr const Item* begin() const { return items_.data(); }
  [[nodiscard]] constexpr const Item* end() const { return items_.data() + size_; }

 private:
  std::size_t size_ = 0;
  std::array<Item, kCapacity> items_;
};

}  // namespace btz
