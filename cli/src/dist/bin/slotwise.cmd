@echo off
rem Runs Slotwise on the JDK in JAVA_HOME, or else the one on PATH. SLOTWISE_OPTS adds JVM options.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
set OMP_NUM_THREADS=1
set OPENBLAS_NUM_THREADS=1
set "VECTORS="
for %%c in (train eval sweep study bench) do if "%~1"=="%%c" set "VECTORS=--add-modules=jdk.incubator.vector"
"%JAVA%" %VECTORS% -XX:FreqInlineSize=100 -XX:InlineSmallCode=800 ^
  -XX:+UseSerialGC -Xms192m -XX:MaxRAMPercentage=60 ^
  -Dfile.encoding=UTF-8 -Dsun.misc.unsafe.memory.access=allow ^
  %SLOTWISE_OPTS% -jar "%~dp0..\slotwise.jar" %*
