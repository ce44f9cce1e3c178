#pragma once

#include <algorithm>
#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

#include "model/base/platform/blocks.h"
#include "model/base/platform/memory.h"

namespace opscope {

// A growable array for millions of plain values. Unlike std::vector it leaves new elements untouched and grows with
// realloc, which moves large blocks by remapping pages: growing never needs twice the memory. Where memory is short,
// it moves to a mapped temporary file.
template <typename T>
class Column {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Column() = default;
  explicit Column(size_t size) { resize(size); }
  Column(Column&& other) noexcept { swap(other); }
  Column& operator=(Column&& other) noexcept {
    Column(std::move(other)).swap(*this);
    return *this;
  }
  Column(const Column&) = delete;
  Column& operator=(const Column&) = delete;
  ~Column() { freeBlock(data_); }

  void append(const T& value) {
    if (size_ == capacity_) reserve(std::max<size_t>(8, capacity_ * 2));
    data_[size_++] = value;
  }
  void resize(size_t size) {
    if (size > capacity_) reserve(size);
    size_ = size;
  }

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T& operator[](size_t index) { return data_[index]; }
  const T& operator[](size_t index) const { return data_[index]; }
  T* begin() { return data_; }
  T* end() { return data_ + size_; }
  const T* begin() const { return data_; }
  const T* end() const { return data_ + size_; }

 private:
  void reserve(size_t capacity) {
    void* grown = growBlock(data_, size_ * sizeof(T), capacity * sizeof(T));
    if (grown == nullptr) throw std::bad_alloc();
    preferHugePages(grown, capacity * sizeof(T));
    data_ = static_cast<T*>(grown);
    capacity_ = capacity;
  }
  void swap(Column& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  T* data_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

}  // namespace opscope
