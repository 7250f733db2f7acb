@echo off
rem The command line, run on the Node inside the installed app.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Juryroom.exe" "%~dp0..\app\dist\main\cli.js" %*
exit /b %errorlevel%
