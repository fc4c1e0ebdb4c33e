#!/usr/bin/env bash
# Builds the package into dist, and the page into site.
set -euo pipefail
cd "$(dirname "$0")"

tools=$PWD/../../target/wasm-tools
PATH=$tools/bin:$PWD/node_modules/.bin:$PATH

[[ -d node_modules ]] || npm ci

# The tool must have the version of the crate. It runs once, so it is not worth optimizing, and
# it needs no TLS.
install_bindgen() {
    local version
    version=$(cargo pkgid wasm-bindgen)
    version=${version##*@}
    [[ $(wasm-bindgen --version 2>/dev/null) != "wasm-bindgen $version" ]] || return 0
    cd ../..
    CARGO_PROFILE_DEV_DEBUG=false \
        cargo install --debug --no-default-features --root "$tools" "wasm-bindgen-cli@$version"
}

# The library alone keeps only one core busy.
install_bindgen &
cargo build --release
wait $!
compiled=${CARGO_TARGET_DIR:-../../target}/wasm32-unknown-unknown/release/fourfold_web.wasm

# Asyncify lets the import `pause` suspend a search: see src/worker/coroutine.ts.
module=generated/fourfold.wasm
if [[ $compiled -nt $module || build.sh -nt $module || scripts/never-paused.js -nt $module ]]; then
    wasm-bindgen --target web --omit-default-module-path --out-dir generated/worker --out-name glue "$compiled"
    node scripts/never-paused.js <generated/worker/glue_bg.wasm >generated/never-paused.txt
    # Higher levels take twice as long, for a module that is no quicker and compresses no better.
    # Sorting by name puts like functions together, which gzip rewards.
    wasm-opt generated/worker/glue_bg.wasm --output $module --asyncify -O1 \
        --reorder-functions-by-name \
        --pass-arg='asyncify-imports@*pause*' --pass-arg=asyncify-removelist@@generated/never-paused.txt
fi

rm -rf dist
tsc --project src
cp generated/worker/glue.js dist/worker
# Each worker becomes one file, so that it still works wherever it is copied.
bundle=(esbuild --bundle --format=esm --log-level=warning)
"${bundle[@]}" dist/worker/browser.js --outfile=dist/worker.js
"${bundle[@]}" dist/worker/node.js --outfile=dist/node-worker.mjs --platform=node
rm -r dist/worker
cp $module ../../networks/fourfold.net dist
mkdir dist/books
cp ../../books/*.book dist/books
# Bundlers find the books by this very spelling.
{
    echo 'export const BOOKS = {'
    for book in dist/books/*; do
        name=$(basename "$book" .book)
        echo "  \"$name\": () => new URL(\"./books/$name.book\", import.meta.url),"
    done
    echo '};'
} >dist/books.js
# Small books must stay files, which are fetched only when they are used.
vite build page --base ./ --assetsInlineLimit 0 --outDir ../site --emptyOutDir --logLevel warn
