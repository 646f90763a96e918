name: Windows

on: [push, pull_request]

permissions:
  contents: read

jobs:
  zip:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: tools/build-windows
      - uses: actions/upload-artifact@v4
        with:
          name: pelage-windows
          path: build/windows/pelage-*.zip

  visual-studio:
    runs-on: windows-2022
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Build
        run: |
          export VCPKG_ROOT="$VCPKG_INSTALLATION_ROOT"
          cmake --preset windows
          cmake --build --preset windows --target package
      # The runner has no OpenGL 4.5, so only the commands that need none can run.
      - name: Try it
        run: |
          build/visual-studio/pelage.com settings --json
          build/visual-studio/pelage.com info colossus
