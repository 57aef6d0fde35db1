@echo off
rem Runs Slotwise on the JDK in JAVA_HOME, or else the one on PATH. SLOTWISE_OPTS adds JVM options.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
set OMP_NUM_THREADS=1
set OPENBLAS_NUM_THREADS=1
"%JAVA%" --add-modules jdk.incubator.vector -XX:+UseSerialGC -Xms192m -XX:MaxRAMPercentage=60 ^
  -Dfile.encoding=UTF-8 -Dsun.misc.unsafe.memory.access=allow ^
  %SLOTWISE_OPTS% -jar "%~dp0..\slotwise.jar" %*
