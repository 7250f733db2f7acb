; Puts `juryroom` in a folder that is already on the installing user's PATH, so that PATH itself is never rewritten.
!define JURYROOM_COMMAND "$LOCALAPPDATA\Microsoft\WindowsApps\juryroom.cmd"

!macro customInstall
  SetShellVarContext current
  Push $0
  FileOpen $0 "${JURYROOM_COMMAND}" w
  FileWrite $0 '@"$INSTDIR\resources\bin\juryroom.cmd" %*$\r$\n'
  FileClose $0
  Pop $0
  SetShellVarContext all
!macroend

!macro customUnInstall
  SetShellVarContext current
  Delete "${JURYROOM_COMMAND}"
  SetShellVarContext all
!macroend
