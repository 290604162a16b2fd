<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
  <property name="charset" value="UTF-8"/>
  <module name="FileLength">
    <property name="max" value="600"/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="EmptyCatchBlock"/>
    <module name="EqualsHashCode"/>
    <module name="IllegalImport"/>
    <module name="LocalVariableName"/>
    <module name="MethodLength">
      <property name="max" value="90"/>
    </module>
    <module name="MethodName"/>
    <module name="ModifierOrder"/>
    <module name="NeedBraces"/>
    <module name="OneTopLevelClass"/>
    <module name="ParameterName"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="TodoComment">
      <property name="format" value="TODO|FIXME"/>
    </module>
    <!-- The one exception is a name of Hive's, which the bridge must repeat. -->
    <module name="TypeName">
      <property name="format" value="^(StringInternUtils|(?!.*(Utils?|Manager|Impl|Helper)$)[A-Z][a-zA-Z0-9]*)$"/>
    </module>
  </module>
</module>
