# shellcheck shell=bash
# The jobs of .ci/run. Each runs in the checkout, and may write to the folder $scratch. The line that
# begins with ## is its description in `.ci/run --list`.

# shellcheck source=scripts/setup.sh
. scripts/setup.sh
scratch=""

linters=$root/.env-lint/bin
page_files=(eslint.config.js apps/*/page/*.{js,ts} apps/web/page/*.css apps/site/*.js tests/apps/*/*.js
  tests/tools/*.js)

cpp_files() { git ls-files -z --cached --others --exclude-standard '*.h' '*.cpp' '*.cc' '*.inc'; }

# Puts the linters, Node.js and the tools of package.json on the PATH.
use_linters() {
  install_conda_environment "$root/.env-lint" lint
  PATH="$root/node_modules/.bin:$linters:$PATH"
  if cmp -s package.json node_modules/installed.json; then return; fi
  npm install --no-package-lock --no-audit --no-fund --ignore-scripts --loglevel error
  cp package.json node_modules/installed.json
}

# Sets CHROMIUM and FIREFOX, unless they are set, to those on the PATH or else to Debian's.
use_browsers() {
  local chromium=${CHROMIUM:-chromium} firefox=${FIREFOX:-$(command -v firefox || echo firefox-esr)}
  if ! command -v "$chromium" >/dev/null; then install_debian_packages chromium; fi
  if ! command -v "$firefox" >/dev/null; then install_debian_packages firefox; fi
  CHROMIUM=$(command -v "$chromium") FIREFOX=$(command -v "$firefox")
  export CHROMIUM FIREFOX
}

# Usage: sanitized SANITIZERS COMMAND...
sanitized() { BTZERO_SANITIZE=$1 BTZERO_BUILD=$root/build-${1%%,*} "${@:2}"; }

run_tests() { ctest --output-on-failure --no-tests=error --parallel 2 "$@"; }

## Checks the format and the layers, and runs ruff, mypy, eslint, tsc and shellcheck
job_lint() {
  use_linters
  cpp_files | xargs -0 clang-format --dry-run --Werror
  ruff format --check
  prettier --check "${page_files[@]}"
  python -B tests/layers_test.py
  ruff check
  mypy --strict --cache-dir=/dev/null .ci/tidy.py scripts/check-gpu tests/tools/soak.py
  # The packages that these import are not installed beside the linters.
  mypy --strict --cache-dir=/dev/null --ignore-missing-imports --allow-subclassing-any apps/python examples
  eslint --max-warnings 0 apps/web/page apps/site tests
  tsc --project apps/web/page
  tsc --project apps/site/page
  git grep -zlE --untracked '^#(!.*| shellcheck shell=)bash$' | xargs -0 shellcheck --external-sources
}

## Runs scripts/test with conda-forge's packages, and lets no suite be skipped; arguments go to ctest
job_test() {
  install_debian_packages engines
  BTZERO_ROUTE=conda BTZERO_NO_SKIPS=1 scripts/test "$@"
}

## Builds the search and the quantised inference with g++ 11 and the standard library alone
job_standalone() {
  scripts/build all
  install_debian_packages standalone
  CXX=/usr/bin/g++-11 python3 -B tests/standalone/standalone_test.py "$build"
}

## Runs clang-tidy
job_tidy() {
  install_conda_environment "$root/.env-lint" lint
  use_package_environment
  # It takes its flags from a build folder, in which nothing needs compiling.
  local compiler=$package_environment/bin/c++ folder headers=()
  cmake --fresh -S "$root" -B build-lint -G Ninja --log-level=ERROR -DBTZERO_PACKAGE=ON \
    "-DPython_EXECUTABLE=$package_environment/bin/python" "-DCMAKE_CXX_COMPILER=$compiler"
  ninja -C build-lint generated_sources
  while read -r folder; do
    # Clang has intrinsics of its own, and cannot read GCC's.
    if [ ! -e "$folder/immintrin.h" ] && [ ! -e "$folder/arm_neon.h" ]; then
      headers+=("--extra-arg=-isystem$folder")
    fi
  done < <("$compiler" -xc++ -E -v /dev/null 2>&1 | sed -n '/^#include <...>/,/^End of/s/^ //p')
  python .ci/tidy.py "$root/build-lint" "$linters/clang-tidy" --quiet --extra-arg=-nostdlibinc \
    --extra-arg=-Qunused-arguments "${headers[@]}"
}

## Builds a wheel of the Python package, and tests it outside the checkout; arguments go to unittest
job_python() {
  use_package_environment
  BTZERO_GAMES=examples/games python -m pip wheel --quiet --no-build-isolation --no-deps \
    -Cbuild-dir="$root/build-package" -Ccmake.define.BTZERO_WERROR="$BTZERO_WERROR" --wheel-dir "$scratch" .
  cd "$scratch" || exit
  python -m venv --system-site-packages --without-pip venv
  venv/bin/python -m pip install --quiet --no-index --no-deps --ignore-installed ./*.whl
  venv/bin/python -B -m unittest discover --start-directory "$root/tests/apps/python" --pattern '*_test.py' "$@"
}

## Tests the page of `play` and a report in Chromium, and the clipboard in Firefox too
job_page() {
  scripts/build btzero btzero-examples
  use_linters
  use_browsers
  BTZERO=$build/btzero BTZERO_EXAMPLES=$build/tests/btzero-examples \
    node --test --test-concurrency=1 --test-reporter=spec tests/apps/web/*.test.js
}

## Tests what scripts/site writes in Chromium and Firefox; with --bench, measures it instead
job_site() {
  scripts/build
  use_linters
  use_browsers
  export BTZERO=$build/btzero
  if [ "${1:-}" = --bench ]; then exec node tests/tools/site_bench.js; fi
  node --test --test-reporter=spec tests/apps/site/*.test.js
}

## Trains through scripts/slurm, on a Slurm of its own
job_slurm() {
  scripts/build
  install_debian_packages slurm
  local as_root=(env PATH="$PATH:/usr/sbin" BTZERO="$build/btzero")
  if [ "$(id -u)" != 0 ]; then as_root=(sudo "${as_root[@]}"); fi
  "${as_root[@]}" /usr/bin/python3 -B "$root/tests/cluster/slurm_test.py"
}

## Adds an architecture, a head and a game to a copy of the checkout, as the docs describe
job_extending() {
  scripts/build build.ninja
  use_build_tools
  local option options=()
  while read -r option; do options+=("$option"); done < <(tail -n +2 "$build/configuration")
  python3 -B tests/extending/extending_test.py "${options[@]}"
}

## Runs the C++ tests that need no LibTorch with the address and undefined-behaviour sanitizers
job_address() { sanitized address,undefined scripts/test "$@"; }

## Runs those of them that have threads with the thread sanitizer
job_thread() {
  sanitized thread scripts/test "$@" \
    -E '^(Baseline|DamagedInput|Games/Conformance|Ladder|Notation|Perft|Ratings|Records|Rules|Search|Sparse|Statistics)[./]'
}

## Builds with Debian's compiler and LibTorch, and runs the tests that depend on LibTorch's version
job_apt() {
  BTZERO_ROUTE=apt BTZERO_BUILD=$root/build-apt scripts/build btzero{,-engine,-examples} predict torch_tests
  PATH="/usr/bin:$PATH" run_tests --test-dir build-apt -L torch "$@"
}

# Unpacks Debian's libraries for ARM into a folder, so that the system need not know of that processor.
install_arm_libraries() {
  local sysroot=$1 libraries package lists=$scratch/apt
  libraries="libc6-dev $(packages debian libraries)"
  if [ "$(cat "$sysroot/libraries" 2>/dev/null)" = "$libraries" ]; then return; fi
  rm -rf "$sysroot"
  mkdir -p "$sysroot" "$lists"/{lists,archives}/partial
  touch "$lists/status"
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "Dir::State=$lists"
    -o "Dir::State::status=$lists/status" -o "Dir::Cache=$lists" -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update
  # shellcheck disable=SC2086  # a list
  "${apt[@]}" install --yes --download-only --no-install-recommends $libraries
  for package in "$lists"/archives/*.deb; do dpkg --extract "$package" "$sysroot"; done
  # Links to absolute paths would lead out of it.
  find "$sysroot" -lname '/*' -printf "$sysroot%l\0%p\0" | xargs -0 -n 2 ln -sfn
  echo "$libraries" >"$sysroot/libraries"
}

## Cross-compiles all that needs no LibTorch for 64-bit ARM, and runs its tests under qemu
job_arm() {
  PATH="/usr/bin:$PATH"
  install_debian_packages tools arm
  install_arm_libraries "$root/build-arm/sysroot"
  cmake -S "$root" -B build-arm -G Ninja --log-level=ERROR --toolchain "$root/cmake/aarch64.cmake" \
    "-DCMAKE_SYSROOT=$root/build-arm/sysroot" -DBTZERO_TORCH=OFF "-DBTZERO_WERROR=$BTZERO_WERROR"
  ninja -C build-arm --quiet
  # A Neoverse N1 has dot products, so all kernels are tested on it. A Cortex-A53 has none.
  QEMU_CPU=cortex-a53 run_tests --test-dir build-arm -R Signature
  QEMU_CPU=neoverse-n1 run_tests --test-dir build-arm "$@"
}

## Not in CI: rewrites the format of all code
job_format() {
  use_linters
  cpp_files | xargs -0 clang-format -i
  prettier --write --log-level warn "${page_files[@]}"
  ruff format --quiet
}

## Not in CI: kills a run 200 times, or --kills N, and compares it with an unbroken one
job_soak() {
  scripts/build
  BTZERO=$build/btzero python3 tests/tools/soak.py "$@"
}

## Not in CI: runs libFuzzer on each parser for 600 s, in build-fuzz/; takes [SECONDS [TARGET]...]
job_fuzz() {
  local seconds=${1:-600} targets=${*:2} target
  if ! [[ $seconds =~ ^[1-9][0-9]*$ ]]; then
    echo "SECONDS must be a whole number above 0, not \"$seconds\"" >&2
    exit 2
  fi
  install_conda_environment "$root/.env" tools libraries cpu
  install_conda_environment "$root/.env-fuzz" fuzz
  PATH="$root/.env/bin:$PATH"
  cmake -S "$root" -B build-fuzz -G Ninja --log-level=ERROR -DBTZERO_TORCH=OFF \
    -DBTZERO_SANITIZE=fuzzer-no-link,address,undefined "-DCMAKE_PREFIX_PATH=$root/.env" \
    "-DCMAKE_C_COMPILER=$root/.env-fuzz/bin/clang" "-DCMAKE_CXX_COMPILER=$root/.env-fuzz/bin/clang++"
  cd build-fuzz || exit
  ninja fuzzer
  for target in ${targets:-$(./fuzzer)}; do
    if ! ./fuzzer "corpus/$target" "-max_total_time=$seconds" -timeout=10 \
      "-artifact_prefix=$target-" >"$target.log" 2>&1; then
      tail -n 40 "$target.log"
      echo "The $target target failed; see build-fuzz/$target.log" >&2
      exit 1
    fi
    echo "$target: $(tail -n 1 "$target.log")"
  done
}

## Not in CI: installs a clone of this checkout, or of a URL, in all three ways, and tries each
job_install() {
  local clone=$scratch/clone way bare
  git clone --quiet --depth 1 -- "${1:-file://$root}" "$clone"
  unset BTZERO_BUILD
  "$clone/scripts/install" "$scratch/by script"
  # shellcheck source=scripts/setup.sh
  . "$clone/scripts/setup.sh"
  use_build_tools
  cmake --install "$build" --prefix "$scratch/by cmake" >/dev/null
  cpack --config "$build/CPackConfig.cmake" -B "$build/package" >/dev/null
  mkdir "$scratch/by cpack"
  tar -xzf "$build"/package/btzero-*.tar.gz --strip-components 1 -C "$scratch/by cpack"
  rm -rf "$clone"
  hash -r

  for way in script cmake cpack; do
    mkdir "$scratch/$way" && cd "$scratch/$way" || exit
    bare=(env -i PATH="$scratch/by $way/bin:/usr/bin:/bin")
    "${bare[@]}" btzero train quick --set stop.seconds=5 --log-level warn | grep "The net is"
    "${bare[@]}" btzero eval shipped --against runs/quick@0 --nodes 50 --games 10 | grep "100.0% of 10"
    echo "go nodes 100" | "${bare[@]}" btzero-engine | grep bestmove
    echo "The install by $way works without the checkout."
  done
}

## Not in CI: solves the build's conda packages for osx-arm64 and linux-aarch64, or the platforms given
job_platforms() {
  solves() {
    CONDA_SUBDIR=$1 CONDA_OVERRIDE_OSX=14.0 CONDA_OVERRIDE_GLIBC=2.28 \
      create_conda_environment "$scratch/env" "$2" --dry-run >"$scratch/said" 2>&1
  }
  require_conda
  if [ $# -eq 0 ]; then set -- osx-arm64 linux-aarch64; fi
  local platform status=0
  for platform in "$@"; do
    if solves "$platform" "$(packages conda tools libraries cpu)"; then
      echo "$platform: the build's packages solve."
      continue
    fi
    status=1
    cat "$scratch/said"
    if solves "$platform" $'cmake\nninja'; then
      echo "$platform: the build's packages do not solve."
    else
      # conda-forge itself has both, so this is a mirror of a part of it, or no connection.
      echo "$platform: cannot be checked, since even CMake and Ninja are not to be had for it here."
    fi
  done
  return "$status"
}
