# shellcheck shell=bash
# What the scripts share: where things are, and how to install them. It runs on bash 3.2.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
case ${BTZERO_CUDA:-OFF} in
  ON) flavour=-cuda ;;
  OFF) flavour="" ;;
  *) echo "BTZERO_CUDA must be ON or OFF, not \"$BTZERO_CUDA\"" >&2 && exit 2 ;;
esac
build=${BTZERO_BUILD:-$root/build$flavour}
environment=$root/.env$flavour

# Those that a build without LibTorch needs, and then all.
debian_libraries="libarchive-dev libbenchmark-dev libcli11-dev libeigen3-dev libevent-dev libfmt-dev
  libgmock-dev libgtest-dev libicu-dev libisal-dev libprotobuf-dev libspdlog-dev libuv1-dev
  libyaml-cpp-dev libzstd-dev nlohmann-json3-dev zlib1g-dev"
debian_packages="$debian_libraries cmake fairy-stockfish g++ libonnx-dev libopenblas0-openmp
  libtorch-dev ninja-build protobuf-compiler python3 python3-numpy python3-onnx"

ask_for_micromamba() {
  cat >&2 <<END
$1
Install micromamba, which needs no root, and run this again:
  https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html
  (with Homebrew: brew install micromamba)
Or build with CMake and your own libraries, as docs/building.md describes.
END
  exit 1
}

# Prints the first of micromamba, mamba and conda that is there; the shell hooks of the first and
# the last may leave only a variable.
conda_program() {
  command -v micromamba || command -v mamba || command -v conda ||
    command -v "${MAMBA_EXE:-${CONDA_EXE:-conda}}"
}

choose_route() {
  local route=${BTZERO_ROUTE:-}
  # Debian's LibTorch has no CUDA.
  if [ -n "$flavour" ]; then route=conda; fi
  if [ -z "$route" ] && [ -f "$build/configuration" ]; then
    read -r route _ <"$build/configuration"
  fi
  if [ -z "$route" ]; then
    if conda_program >/dev/null; then route=conda; else route=apt; fi
  fi
  if [ "$route" != conda ] && [ "$route" != apt ]; then
    echo "BTZERO_ROUTE must be conda or apt, not \"$route\"" >&2
    exit 2
  fi
  echo "$route"
}

# Puts first on the PATH the cmake, ctest and cpack that the build uses.
use_build_tools() {
  if [ "$(choose_route)" = conda ]; then PATH="$environment/bin:$PATH"; fi
}

# Usage: create_conda_environment PROGRAM FILE FOLDER [FLAG]... Not `env create`: Anaconda's plugin
# would first ask for the terms of the user's default channels, whichever ones the file names.
create_conda_environment() {
  local spec specs=()
  while IFS= read -r spec; do specs+=("$spec"); done < <(sed -n '/^dependencies:/,$s/^  - //p' "$2")
  "$1" create --yes --override-channels --channel conda-forge --prefix "$3" "${@:4}" "${specs[@]}"
}

# Usage: install_conda_environment FILE FOLDER. The copy of the file marks a finished install.
install_conda_environment() {
  if cmp -s "$1" "$2/installed.yml"; then return; fi
  local program
  program=$(conda_program) || ask_for_micromamba "There is no micromamba, mamba or conda on the PATH."
  echo "Installing the packages of $(basename "$1") into $2"
  rm -rf "$2"
  local said
  # Not --quiet, which also silences the cause of a failure.
  if ! said=$(create_conda_environment "$program" "$1" "$2" 2>&1); then
    printf '%s\n%s could not install the packages of %s.\n' "$said" "$program" "$1" >&2
    exit 1
  fi
  cp "$1" "$2/installed.yml"
}

# Installs the linters and Node.js into .env-lint/, and the page's tools into node_modules/, and puts
# both on the PATH.
use_checking_tools() {
  install_conda_environment "$root/.ci/lint-environment.yml" "$root/.env-lint"
  PATH="$root/node_modules/.bin:$root/.env-lint/bin:$PATH"
  if cmp -s "$root/package.json" "$root/node_modules/installed.json"; then return; fi
  npm install --prefix "$root" --no-package-lock --no-audit --no-fund --ignore-scripts --loglevel error
  cp "$root/package.json" "$root/node_modules/installed.json"
}

# Sets CHROMIUM and FIREFOX, unless they are set, to those on the PATH or else to Debian's.
use_browsers() {
  local chromium=${CHROMIUM:-chromium} firefox=${FIREFOX:-$(command -v firefox || echo firefox-esr)}
  if ! command -v "$chromium" >/dev/null; then install_debian_packages chromium; fi
  if ! command -v "$firefox" >/dev/null; then install_debian_packages firefox-esr; fi
  CHROMIUM=$(command -v "$chromium") FIREFOX=$(command -v "$firefox")
  export CHROMIUM FIREFOX
}

# Installs what the Python package is built with and runs with, and puts that first on the PATH.
use_package_environment() {
  package_environment=$root/.env-package
  local packages=$root/build-package/environment.yml
  mkdir -p "$root/build-package"
  # Python's onnx has the C++ library too, and can lag behind the newest PyTorch.
  sed -e 's/^  - libtorch=.*$/  - pytorch >=2.10,<2.15 cpu*/' -e '/^  - libonnx$/d' \
    "$root/environment.yml" >"$packages"
  printf '  - %s\n' matplotlib-base nanobind numpy onnx pip safetensors scikit-build-core >>"$packages"
  install_conda_environment "$packages" "$package_environment"
  PATH="$package_environment/bin:$PATH"
}

# Usage: require_candidate PACKAGE VERSION. Older distributions have our packages, but too old.
require_candidate() {
  local offered
  offered=$(LC_ALL=C apt-cache policy "$1" | sed -n 's/^ *Candidate: \([0-9].*\)/\1/p')
  dpkg --compare-versions "${offered:-0}" ge "$2" ||
    ask_for_micromamba "apt offers no $1 of version $2 or later here."
}

# Usage: install_debian_packages [PACKAGE]... (default: those of the build).
install_debian_packages() {
  command -v apt-get >/dev/null ||
    ask_for_micromamba "There is no micromamba, mamba or conda on the PATH, and no apt."
  local package missing=() wanted=${*:-$debian_packages}
  for package in $wanted; do
    if [ "$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null)" != installed ]; then
      missing+=("$package")
    fi
  done
  if [ ${#missing[@]} -eq 0 ]; then return; fi

  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  if [ "$(id -u)" != 0 ]; then apt=(sudo "${apt[@]}"); fi
  echo "Installing with apt: ${missing[*]}"
  "${apt[@]}" update || echo "apt could not refresh all its lists; trying with those it has."
  if [ $# -eq 0 ]; then
    require_candidate cmake 3.25
    require_candidate libtorch-dev 1.13
  fi
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" ||
    ask_for_micromamba "apt could not install these packages."
}
