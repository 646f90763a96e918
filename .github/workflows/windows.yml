name: Windows

on: [push, pull_request]

permissions:
  contents: read

jobs:
  # vcpkg has no fonts, so the one that is embedded comes from Debian's package.
  font:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update -qq && apt-get install -y -qq fonts-mplus
      - run: cp /usr/share/fonts/opentype/mplus/Mplus1-Regular.otf /usr/share/doc/fonts-mplus/copyright .
      - uses: actions/upload-artifact@v4
        with:
          name: font
          path: |
            Mplus1-Regular.otf
            copyright

  build:
    needs: font
    runs-on: windows-2022
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: font
          path: build/font
      - run: pip install glad2 ninja
      - name: Build
        run: |
          export VCPKG_ROOT="$VCPKG_INSTALLATION_ROOT"
          cmake --preset windows -DPELAGE_FONT="$(cygpath -m "$PWD")/build/font/Mplus1-Regular.otf"
          cmake --build --preset windows --target package
      # The runner has no OpenGL 4.5, so only the commands that need none can run.
      - name: Try it
        run: |
          build/windows/pelage settings --json
          build/windows/pelage info colossus
      - uses: actions/upload-artifact@v4
        with:
          name: pelage-windows
          path: |
            build/windows/pelage-*.zip
            build/font/copyright
