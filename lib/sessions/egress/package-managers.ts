import { MANAGERS_FOLDER } from "@/lib/environments/installers/split-install";

/**
 * Stands in for pnpm, Yarn and Bun where the environment has none, and fetches the version that the project asks for
 * from the registry that npm uses. No install script runs, so Bun's program is taken from its package for this machine.
 */
const STAND_IN = String.raw`#!/bin/bash
name=$(basename "$0") root=$PWD
if [[ $name == bunx ]]; then name=bun; set -- x "$@"; fi
while [[ $root != / && ! -e $root/pnpm-lock.yaml && ! -e $root/yarn.lock && ! -e $root/.git ]]; do root=$(dirname "$root"); done
version=$(grep -ohsP "\"packageManager\"\s*:\s*\"$name@\K\d[\w.-]*" package.json "$root/package.json" | head -1)
if [[ -z $version ]]; then
  case $name:$(grep -ohsP -m1 "^lockfileVersion: '?\K\d+|^__metadata" "$root/$name-lock.yaml" "$root/$name.lock") in
    pnpm:5) version=7 ;; pnpm:6) version=8 ;; pnpm:*) version=10 ;; yarn:__metadata) version=4 ;; *) version=1 ;;
  esac
fi
package=$name program=.bin/$name
if [[ $name == yarn && $version != 1 && $version != 1.* ]]; then package=@yarnpkg/cli-dist; fi
if [[ $name == bun ]]; then package=@oven/bun-linux-$(uname -m | sed s/x86_64/x64/); program=$package/bin/bun; fi
home=~/${MANAGERS_FOLDER}/$name-$version
if [[ ! -x $home/node_modules/$program ]]; then
  npm install --prefix "$home" --ignore-scripts --loglevel=error "$package@$version" > /dev/null || exit
fi
exec "$home/node_modules/$program" "$@"`;

export const PROGRAMS_FOLDER = "/opt/managers/bin";

export const PACKAGE_MANAGERS = Object.fromEntries(
  ["pnpm", "yarn", "bun", "bunx"].map((name) => [`${PROGRAMS_FOLDER}/${name}`, STAND_IN]),
);
