@echo off
rem Runs gdl-analyze. GDL_ANALYZE_OPTS holds extra options for Java, such as -Xmx8g.
setlocal
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java.exe"
"%java%" -Xmx4g -XX:+UseSerialGC -XX:InitialRAMPercentage=5 -XX:MaxNewSize=128m %GDL_ANALYZE_OPTS% -jar "%~dp0..\lib\gdl-analyze.jar" %*
exit /b %ERRORLEVEL%
