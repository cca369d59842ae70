<?xml version="1.0"?>
<ruleset name="Troupe">
    <rule ref="PSR12">
        <!-- A script both declares its hooks and runs its top level. -->
        <exclude name="PSR1.Files.SideEffects"/>
    </rule>
    <rule ref="Generic.Files.LineLength">
        <properties>
            <property name="lineLimit" value="100"/>
        </properties>
    </rule>
</ruleset>
