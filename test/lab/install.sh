#!/usr/bin/env bash
# Installs the lab's programs on Debian 12. Does nothing when they are all there.
set -euo pipefail

packages=(
  xvfb openbox xcompmgr xdotool x11-utils xterm chromium fonts-dejavu-core fonts-liberation
  tigervnc-standalone-server x11-xkb-utils xclip
  freerdp2-x11 freerdp2-shadow-x11
  wine wine64 fonts-wine libxi6 binutils
  libreoffice-calc libreoffice-gtk3 fonts-crosextra-carlito
  tesseract-ocr-rus tesseract-ocr-jpn fonts-wqy-microhei
  git strace util-linux bsdutils
)

missing=()
for package in "${packages[@]}"; do
  [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
done
((${#missing[@]})) || exit 0

as_root=()
((EUID == 0)) || as_root=(sudo)
"${as_root[@]}" apt-get update
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
