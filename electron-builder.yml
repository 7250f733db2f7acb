appId: app.juryroom.desktop
productName: Juryroom
artifactName: ${name}-${version}-${os}-${arch}.${ext}
publish: null

directories:
  output: release
  buildResources: build

# Workers and SQLite need ordinary files, and better-sqlite3 comes already built for every system.
asar: false
npmRebuild: false
files:
  - dist/THIRD-PARTY-NOTICES.txt
  - dist/main/**
  - dist/packet/**
  - dist/renderer/**
  - datasets/**
  - docs/** # Help shows these and the README.
  - README.md
  - '!**/node_modules/better-sqlite3/{deps,src,build}/**'

electronFuses:
  runAsNode: true # The command line runs on the app's own Node.
  enableNodeCliInspectArguments: false
  enableNodeOptionsEnvironmentVariable: false
  grantFileProtocolExtraPrivileges: false
  enableCookieEncryption: false
  onlyLoadAppFromAsar: false # There is no archive to load from.
  enableEmbeddedAsarIntegrityValidation: false
  resetAdHocDarwinSignature: true # Setting fuses breaks the signature that Apple silicon insists on.

fileAssociations:
  - ext: jury
    name: Juryroom study
    description: Juryroom study
    mimeType: application/x-juryroom-study
    role: Editor
    rank: Owner

mac:
  icon: build/icon.png
  category: public.app-category.productivity
  minimumSystemVersion: '13.0'
  target:
    - target: dmg
      arch: [arm64, x64]
  extraResources:
    - from: build/mac/juryroom
      to: bin/juryroom

win:
  icon: build/icon.png
  target: nsis
  extraResources:
    - from: build/windows/juryroom.cmd
      to: bin/juryroom.cmd

nsis:
  oneClick: false
  perMachine: true # File associations need it.
  include: build/windows/installer.nsh

linux:
  icon: build/icon.png
  category: Science
  maintainer: The Juryroom authors
  executableName: juryroom-desktop # Leaves the name juryroom to the command line.
  target: deb # It installs the AppArmor profile that the sandbox needs; an AppImage turns the sandbox off.
  extraResources:
    - from: build/linux/juryroom
      to: bin/juryroom

deb:
  fpm:
    - build/linux/on-path=/usr/bin/juryroom
