#pragma once

#include <ATen/Context.h>
#include <torch/utils.h>

#include "base/fork_join.h"
#include "base/scope_exit.h"
#include "nn/torch/module.h"

namespace btz {

/// Sets this thread up for a task of the learner's, until the result is destroyed.
[[nodiscard]] inline auto enterLearning() {
  // The tasks are the parallelism; LibTorch's own threads would compete with those that play.
  useTorchThreads(1);
  // The momentum of a unit that has gone quiet decays into denormals, which are very slow.
  at::Context::setFlushDenormal(true);
  return ScopeExit([] { at::Context::setFlushDenormal(false); });
}

/// Calls work(item) for each item, as a task of the learner's.
template <class Item, class Work>
void forEachWithoutAutograd(ForkJoin& threads, const std::vector<Item>& items, const Work& work) {
  threads.forEach(static_cast<int>(items.size()), [&](int index) {
    const auto threadState = enterLearning();
    const torch::NoGradGuard noGradients;
    work(items[index]);
  });
}

}  // namespace btz
