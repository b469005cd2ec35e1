// For float loops that are written once, on the compiler's vector types, and are inlined into a
// function for each instruction set.
#pragma once

namespace btz {

using Floats4 = float __attribute__((vector_size(16)));
using Floats8 = float __attribute__((vector_size(32)));
using Floats16 = float __attribute__((vector_size(64)));

#ifdef __x86_64__
inline bool hasAvx2() {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
         __builtin_cpu_supports("bmi2");
}
inline bool hasAvx512() { return hasAvx2() && __builtin_cpu_supports("avx512f"); }

template <auto kLoop, class... Arguments>
[[gnu::target("avx512f,fma,bmi,bmi2")]] void withAvx512(Arguments... arguments) {
  kLoop(arguments...);
}
template <auto kLoop, class... Arguments>
[[gnu::target("avx2,fma,bmi,bmi2")]] void withAvx2(Arguments... arguments) {
  kLoop(arguments...);
}
#endif

}  // namespace btz
