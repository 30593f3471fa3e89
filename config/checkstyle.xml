<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is the formatter's job. These are the rules that it cannot hold. -->
<module name="Checker">
  <module name="FileLength">
    <property name="max" value="450"/>
  </module>
  <module name="RegexpSingleline">
    <property name="format" value="Thread\.sleep\(|TimeUnit\.\w+\.sleep\("/>
    <property name="message" value="No sleeps: wait for the event itself."/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>
    <!-- Error Prone's way to ignore a result on purpose. -->
    <module name="SuppressionXpathSingleFilter">
      <property name="checks" value="UnusedLocalVariable"/>
      <property name="message" value="'unused'"/>
    </module>
    <module name="NeedBraces"/>
    <module name="OneStatementPerLine"/>
    <module name="MultipleVariableDeclarations"/>
    <module name="OneTopLevelClass"/>
    <module name="EmptyCatchBlock"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="ModifierOrder"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
    <module name="UpperEll"/>
    <module name="PackageName"/>
    <module name="TypeName"/>
    <module name="ConstantName"/>
    <module name="LocalVariableName"/>
    <module name="ParameterName"/>
    <module name="MethodLength">
      <property name="max" value="80"/>
    </module>
    <module name="TodoComment">
      <property name="format" value="TODO|FIXME"/>
    </module>
  </module>
</module>
