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

# Usage: packages conda|debian GROUP... Prints those of dependencies.txt, one on a line.
packages() {
  awk -F ' *[|] *' -v source="$1" -v wanted=" ${*:2} " '!/^#/ {
    name = source == "conda" ? $1 : $2
    for (i = split($3, groups, " "); i > 0 && name != ""; i--)
      if (index(wanted, " " groups[i] " ")) { print name; break }
  }' "$root/dependencies.txt"
}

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

# Usage: create_conda_environment FOLDER PACKAGES [FLAG]... It names no channel of the user's, since
# Anaconda's plugin would first ask for that channel's terms to be accepted.
create_conda_environment() {
  local spec specs=()
  while IFS= read -r spec; do specs+=("$spec"); done <<<"$2"
  "$(conda_program)" create --yes --override-channels --channel conda-forge --prefix "$1" "${@:3}" "${specs[@]}"
}

require_conda() {
  conda_program >/dev/null || ask_for_micromamba "There is no micromamba, mamba or conda on the PATH."
}

# Usage: install_conda_environment FOLDER GROUP... The list that it leaves marks a finished install.
install_conda_environment() {
  local wanted said
  wanted=$(packages conda "${@:2}")
  if [ -s "$1/installed.txt" ] && ! grep -qvxFf "$1/installed.txt" <<<"$wanted"; then return; fi
  require_conda
  echo "Installing packages from conda-forge into $1"
  rm -rf "$1"
  # Not --quiet, which also silences the cause of a failure.
  if ! said=$(create_conda_environment "$1" "$wanted" 2>&1); then
    printf '%s\nThese groups of dependencies.txt could not be installed: %s.\n' "$said" "${*:2}" >&2
    exit 1
  fi
  echo "$wanted" >"$1/installed.txt"
}

# Installs what the Python package is built with and runs with, and puts that first on the PATH.
use_package_environment() {
  package_environment=$root/.env-package
  install_conda_environment "$package_environment" tools libraries package
  PATH="$package_environment/bin:$PATH"
}

# Usage: require_candidate PACKAGE VERSION. Older distributions have our packages, but too old.
require_candidate() {
  local offered
  offered=$(LC_ALL=C apt-cache policy "$1" | sed -n 's/^ *Candidate: \([0-9].*\)/\1/p')
  dpkg --compare-versions "${offered:-0}" ge "$2" ||
    ask_for_micromamba "apt offers no $1 of version $2 or later here."
}

# Usage: install_debian_packages GROUP...
install_debian_packages() {
  command -v apt-get >/dev/null ||
    ask_for_micromamba "There is no micromamba, mamba or conda on the PATH, and no apt."
  local package missing=()
  for package in $(packages debian "$@"); do
    if [ "$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null)" != installed ]; then
      missing+=("$package")
    fi
  done
  if [ ${#missing[@]} -eq 0 ]; then return; fi

  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  if [ "$(id -u)" != 0 ]; then apt=(sudo "${apt[@]}"); fi
  echo "Installing with apt: ${missing[*]}"
  "${apt[@]}" update || echo "apt could not refresh all its lists; trying with those it has."
  if [[ " $* " == *" cpu "* ]]; then
    require_candidate cmake 3.25
    require_candidate libtorch-dev 1.13
  fi
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" ||
    ask_for_micromamba "apt could not install these packages."
}
