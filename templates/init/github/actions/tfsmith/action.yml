name: Install tfsmith
description: Installs Rust, and tfsmith from the very source that Cargo.lock pins for the runtime.

inputs:
  targets:
    description: Rust targets to install as well.

runs:
  using: composite
  steps:
    - uses: dtolnay/rust-toolchain@1.95.0
      with:
        targets: ${{ inputs.targets }}
    - uses: Swatinem/rust-cache@v2
    - shell: bash
      run: |
        runtime=$(cargo metadata --locked --format-version 1 |
          jq --raw-output '.packages[] | select(.name == "tfsmith-runtime") | .manifest_path')
        cargo install --locked --debug --force --target-dir target/tfsmith --path "$(dirname "$runtime")/../cli"
