# shellcheck shell=bash
# Finds Godot 4, or unpacks one. Source it after setup.sh.
#
# GODOT   the editor's program; default `godot` on the path, or else Debian testing's in .deps/godot

# Unpacks Debian testing's Godot with the libraries that it needs. It installs nothing, and uses apt's own mirror.
unpack_godot() {
  local folder=$1 mirror package
  have_apt || fail "there is no godot on the path; set GODOT to the program of Godot 4.4 or later"
  say "Unpacking Debian testing's Godot into $folder"
  mkdir -p "$folder"/{lists/partial,cache/archives/partial,root}
  [[ -n $(apt-get indextargets 'Label: Debian') ]] || as_root apt-get update -qq
  # shellcheck disable=SC2016 # apt fills it in.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  [[ -n $mirror ]] || fail "this is not Debian; set GODOT to the program of Godot 4.4 or later"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror testing main" >"$folder/sources.list"
  : >"$folder/status"
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$folder/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o "Dir::State::Lists=$folder/lists" -o "Dir::State::status=$folder/status" -o "Dir::Cache=$folder/cache")
  "${apt[@]}" update
  "${apt[@]}" -y --no-install-recommends --download-only install godot godot-template-release libgl1 libglx-mesa0
  for package in "$folder"/cache/archives/*.deb; do dpkg-deb -x "$package" "$folder/root"; done
  rm -rf "$folder/cache" "$folder/lists"
  cat >"$folder/godot" <<'END'
#!/bin/sh
here=$(dirname "$0")/root/usr
libraries=$here/lib/x86_64-linux-gnu
exec "$libraries/ld-linux-x86-64.so.2" --library-path "$libraries:$libraries/pulseaudio" "$here/bin/godot" "$@"
END
  chmod +x "$folder/godot"
}

# Sets GODOT.
need_godot() {
  # shellcheck disable=SC2154 # From setup.sh.
  local unpacked=$deps_dir/godot version
  [[ -z ${GODOT:-} ]] || have "$GODOT" || fail "GODOT names no program: $GODOT"
  GODOT=$(command -v "${GODOT:-godot}" || true)
  if [[ -z $GODOT ]]; then
    [[ -x $unpacked/godot ]] || unpack_godot "$unpacked"
    GODOT=$unpacked/godot
  fi
  GODOT=$(realpath "$GODOT")
  export GODOT
  version=$("$GODOT" --headless --version)
  [[ $version =~ ^4\.([4-9]|[1-9][0-9]) ]] || fail "$GODOT is version $version, and the addon needs 4.4 or later"
}

# Has the editor find the classes and extensions of the project in a folder, as opening it would.
import_project() {
  # A headless Godot crashes on leaving if it has just come upon an extension, so they are listed beforehand.
  mkdir -p "$1/.godot"
  find "$1" -name '*.gdextension' -printf 'res://%P\n' >"$1/.godot/extension_list.cfg"
  "$GODOT" --headless --path "$1" --import
}
