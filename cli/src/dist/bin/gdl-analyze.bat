@echo off
rem Runs gdl-analyze. GDL_ANALYZE_OPTS holds extra options for Java, such as -Xmx8g.
setlocal
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java.exe"
set "memory=-XX:MaxRAMPercentage=65 -XX:ErgoHeapSizeLimit=4g -XX:InitialRAMPercentage=5"
rem Java refuses to start with two collectors, so with options of the user's own, it chooses one itself.
if not defined JAVA_TOOL_OPTIONS if not defined JDK_JAVA_OPTIONS if not defined _JAVA_OPTIONS if not defined GDL_ANALYZE_OPTS set "memory=%memory% -XX:+UseSerialGC -XX:MaxNewSize=128m"
rem Java exits 1 if it cannot start, and that would mean "findings".
"%java%" %memory% %GDL_ANALYZE_OPTS% --dry-run -jar "%~dp0..\lib\gdl-analyze.jar" 1>&2 || exit /b 2
"%java%" %memory% %GDL_ANALYZE_OPTS% -jar "%~dp0..\lib\gdl-analyze.jar" %*
exit /b %ERRORLEVEL%
