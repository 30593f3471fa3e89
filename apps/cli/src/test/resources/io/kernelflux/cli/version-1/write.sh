#!/usr/bin/env bash
# Usage: write.sh PATH/TO/kernelflux. Run it in an empty folder; it leaves files.zip there.
set -euo pipefail
mkdir -p tensors codes/deeper
"$1" run "$(dirname "$0")/WriteTensors.java"

letters=$(printf 'XYZ_ZXY%.0s' {1..10})
printf '%s\n' "+$letters" "+i${letters//X/_}" "-${letters//Y/Z}" "-i${letters//Z/X}" >rows.txt
"$1" stabilizer convert rows.txt -o rows.kft
"$1" stabilizer convert rows.txt -o rows.kft.gz

printf 'ZZ\nXX\n' >codes/bell.txt
printf 'X 0\nH 1\n' >codes/deeper/product.stim
"$1" canonicalize codes -o text
"$1" canonicalize codes -o binary --format binary --form rref --qubits 0-1
jar --create --no-manifest --file files.zip tensors rows.* codes text binary
