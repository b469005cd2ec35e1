#include <cstddef>
#include <cstdlib>
#include <new>

#include <gtest/gtest.h>

#include "mcts/search.h"
#include "nn/sparse/weights.h"

namespace {

std::size_t allocations = 0;

// Not inlined, or the compiler would see malloc paired with delete and warn.
[[gnu::noinline]] void* counted(std::size_t size,
                                std::size_t alignment = alignof(std::max_align_t)) {
  ++allocations;
  if (void* memory = std::aligned_alloc(alignment, (size / alignment + 1) * alignment))
    return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void release(void* memory) { std::free(memory); }

}  // namespace

// Each form by itself, since the sanitizers' own do not call the plain one.
// NOLINTBEGIN(*-named-parameter, *-inconsistent-declaration-parameter-name)
void* operator new(std::size_t size) { return counted(size); }
void* operator new[](std::size_t size) { return counted(size); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  ++allocations;
  return std::malloc(size);
}
void* operator new[](std::size_t size, std::align_val_t alignment) {
  return counted(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory) noexcept { release(memory); }
void operator delete[](void* memory) noexcept { release(memory); }
void operator delete(void* memory, std::size_t) noexcept { release(memory); }
void operator delete[](void* memory, std::size_t) noexcept { release(memory); }
void operator delete[](void* memory, std::align_val_t) noexcept { release(memory); }
void operator delete[](void* memory, std::size_t, std::align_val_t) noexcept { release(memory); }
// NOLINTEND(*-named-parameter, *-inconsistent-declaration-parameter-name)

namespace btz {
namespace {

TEST(Search, AllocatesNothingInAWholeGame) {
  const Game game("breakthrough");
  const auto net = quantisedNet(randomSparseModel(game, 128, 8, 1));
  const auto evaluator = net->evaluator(1);
  for (const RootRule root : {RootRule::Puct, RootRule::Dirichlet, RootRule::Gumbel}) {
    const SearchOptions options{.root = root,
                                .dirichletAlpha = 0.3F,
                                .dirichletShare = 0.25F,
                                .gumbelMoves = 16,
                                .gumbelValueScale = 0.1F};
    allocations = 0;
    Search search(game, options, Search::capacityForVisits(200));
    ASSERT_GT(allocations, 0U) << "the counter is not in use";

    allocations = 0;
    while (!game.isOver(search.position())) {
      search.begin(200);
      while (EvalRequest* request = search.next()) {
        evaluator->evaluate({&request, 1});
        search.expand();
      }
      search.play(search.bestAction());
    }
    EXPECT_EQ(allocations, 0U);
  }
}

}  // namespace
}  // namespace btz
