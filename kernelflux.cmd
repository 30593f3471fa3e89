@echo off
rem The Windows twin of the script kernelflux: runs the command from an unpacked distribution, or
rem from a checkout, where it first builds the command if that is missing or older than its sources.
rem Needs Java 17 or later, and Maven to build. Reads JAVA_HOME, JAVA_OPTS and KERNELFLUX_JAVA_OPTS.
setlocal DisableDelayedExpansion

set "java=java.exe"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java.exe"
set "found="
if exist "%java%" set "found=yes"
if not defined JAVA_HOME for %%j in (java.exe) do set "found=%%~$PATH:j"
if not defined found (
  echo kernelflux: There is no java. Install a JDK, 17 or later, or set JAVA_HOME.>&2
  exit /b 1
)

set "root=%~dp0"
set "jar=%root%kernelflux.jar"
if not exist "%root%pom.xml" goto run
set "jar=%root%apps\cli\target\kernelflux.jar"
pushd "%root%"
call :build_if_stale <nul
set "status=%errorlevel%"
popd
if not "%status%"=="0" exit /b 1

:run
rem The JVM logs to standard output unless told otherwise.
set "flags=--enable-native-access=ALL-UNNAMED -XX:+DisplayVMOutputToStderr"
set "flags=%flags% -Xlog:all=off:stdout -Xlog:all=warning:stderr"
rem A kernel's loops are few and heavy, so by the JIT's usual counts they would stay interpreted too long.
set "kernel_share=0.05"
if "%~1"=="bench" goto counts_chosen
if "%~1"=="run" goto counts_chosen
rem In a single job, optimizing what is only briefly hot takes a core from the kernels, and never pays.
set "flags=%flags% -XX:Tier4InvocationThreshold=200000 -XX:Tier4MinInvocationThreshold=2000"
set "flags=%flags% -XX:Tier4CompileThreshold=1000000 -XX:Tier4BackEdgeThreshold=4000000"
set "kernel_share=0.02"
:counts_chosen
set "flags=%flags% -XX:CompileCommand=quiet -XX:CompileCommand=CompileThresholdScaling,kernel_*::*,%kernel_share%"

rem An option is absent if removing it changes nothing. The user's -Xmx outranks the percentage.
set "given=%JAVA_OPTS% %KERNELFLUX_JAVA_OPTS% %JAVA_TOOL_OPTIONS% %JDK_JAVA_OPTIONS% %_JAVA_OPTIONS% "
set given=%given:"=%
if "%given:GC =%"=="%given%" set "flags=%flags% -XX:+UseG1GC"
if "%given:MaxRAM=%"=="%given%" set "flags=%flags% -XX:MaxRAMPercentage=75"

"%java%" %flags% %JAVA_OPTS% %KERNELFLUX_JAVA_OPTS% -jar "%jar%" %*
exit /b %errorlevel%

rem cmd cannot compare two files' times, but xcopy can. So each build keeps a copy of its sources.
:build_if_stale
set "state=apps\cli\target\.launcher"
if not exist "%jar%" goto build
if not exist "%state%\sources\complete" goto build
set "stale="
call :copy_sources /l >"%state%\changes.txt"
for /f "usebackq tokens=2 delims=\" %%p in ("%state%\changes.txt") do set "stale=yes"
if not defined stale exit /b 0

:build
echo kernelflux: Building. The first build downloads its dependencies.>&2
if exist "%state%\sources" rmdir /s /q "%state%\sources"
mkdir "%state%\sources"
rem Copied before the build, so that an edit made during it counts as a change.
call :copy_sources /q >nul
set "MAVEN_OPTS=-XX:TieredStopAtLevel=1 %MAVEN_OPTS%"
call mvn -B -q -T1C -DcommandOnly -Dmaven.test.skip package >"%state%\build.log" 2>&1
if errorlevel 1 (
  type "%state%\build.log" >&2
  echo kernelflux: The build failed. It needs a whole JDK, and Maven in the PATH.>&2
  exit /b 1
)
type nul >"%state%\sources\complete"
exit /b 0

rem Copies the sources that are newer than their copies. With /l, only prints their paths.
:copy_sources
for %%m in (. packaging\bom api cuda-backend opencl-backend pipelines\files pipelines\stabilizer pipelines\tensor pipelines\dec pipelines\qec apps\cli) do (
  xcopy %1 /d /y "%%m\pom.xml" "%state%\sources\%%m\"
  if exist "%%m\src\main" xcopy %1 /d /y /s "%%m\src\main" "%state%\sources\%%m\"
)
exit /b 0
