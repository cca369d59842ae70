// An entity's scripts, with the properties that each declares or is given.

import type { JSX } from "preact";
import { attachmentsIn, patchComponents, tidyAttachment } from "../actions";
import { openDocument } from "../documents";
import { isObject, memberAt } from "../json";
import type { FieldInfo, Inspection, Json, JsonObject, PropertyRule, TypeInfo } from "../protocol";
import { act, filesRevision, mode } from "../state";
import { useAnswer } from "../use_answer";
import { Card } from "../widgets/card";
import { FieldRow, ValueEditor } from "../widgets/fields";
import { IconButton } from "../widgets/icon";
import { TextInput } from "../widgets/inputs";
import { LogLine } from "./console";

function vector(length: number, item: number): TypeInfo {
  return { kind: "array", element: { kind: "number" }, default: Array<number>(length).fill(item) };
}

const typesOfProperties: Record<string, Omit<FieldInfo, "name">> = {
  boolean: { type: { kind: "boolean", default: false } },
  number: { type: { kind: "number", default: 0 } },
  integer: { type: { kind: "integer", default: 0 } },
  string: { type: { kind: "string" } },
  entity: { type: { kind: "entity" } },
  asset: { type: { kind: "string" }, hint: "asset" },
  vec2: { type: vector(2, 0) },
  vec3: { type: vector(3, 0) },
  color: { type: vector(4, 1), hint: "color" },
};

function fieldOf(rule: PropertyRule | undefined): Omit<FieldInfo, "name"> {
  if (rule?.type === "enum") {
    return { type: { kind: "enum", values: rule.values } };
  }
  return typesOfProperties[rule?.type ?? ""] ?? { type: { kind: "value" } };
}

interface ScriptProps {
  attachment: JsonObject;
  isOverride: (property: string) => boolean;

  /** Null takes it out. */
  setProperty: (name: string, value: Json) => unknown;
  revert: (property: string) => unknown;
  setEnabled?: (enabled: Json) => unknown;
  remove: () => unknown;
}

function ScriptCard({ attachment, setProperty, setEnabled, ...props }: ScriptProps): JSX.Element {
  const module = typeof attachment.module === "string" ? attachment.module : "";
  const path = module.replace("script://", "");
  const title = path.replace(/^.*\//, "");
  const given = isObject(attachment.properties) ? attachment.properties : {};

  const hasFiles = mode.value !== "attached";
  const examined = useAnswer("files.examine", hasFiles ? { module } : null, filesRevision.value);
  const schema = new Map(Object.entries(examined?.schema ?? {}));

  const tools = (
    <>
      {setEnabled && (
        <ValueEditor
          label={`${title} enabled`}
          type={{ kind: "boolean" }}
          value={attachment.enabled !== false}
          commit={setEnabled}
        />
      )}
      {hasFiles && (
        <IconButton icon="file" label={`Open ${title}`} onClick={() => openDocument(path)} />
      )}
    </>
  );

  return (
    <Card title={title} help={module} icon="script" tools={tools} remove={props.remove}>
      {examined?.problems.map((problem) => (
        <LogLine entry={problem} />
      ))}
      {[...new Set([...schema.keys(), ...Object.keys(given)])].map((name) => {
        const rule = schema.get(name);
        const field = fieldOf(rule);
        const value = memberAt(given, name);
        const source = props.isOverride(name)
          ? "override"
          : value === undefined
            ? "default"
            : "own";
        const revert = (): unknown =>
          source === "override" ? props.revert(name) : setProperty(name, null);

        return (
          <FieldRow key={name} {...{ name, source, revert }}>
            <ValueEditor
              {...field}
              label={`${title} ${name}`}
              value={value ?? rule?.default ?? field.type.default ?? null}
              commit={(next) => setProperty(name, next)}
            />
          </FieldRow>
        );
      })}
      {schema.size === 0 && (
        <TextInput
          class="ghost"
          label={`New property of ${title}`}
          placeholder="Add a property…"
          value=""
          commit={(name) => setProperty(name.trim(), memberAt(given, name.trim()) ?? 0)}
        />
      )}
    </Card>
  );
}

export function ScriptCards({
  entity: { id, components, origin },
}: {
  entity: Inspection;
}): JSX.Element {
  const overrides = origin?.prefab ? memberAt(origin.fields, "components") : undefined;
  const revert = (field: string): unknown => act("scene.revert", { entity: id, field });
  const attachments = attachmentsIn(components.Script);
  const setAll = (next: JsonObject[]): unknown =>
    patchComponents(id, { Script: next.length > 0 ? next.map(tidyAttachment) : null });

  function withProperty(
    { properties, ...rest }: JsonObject,
    name: string,
    value: Json,
  ): JsonObject {
    const all = Object.entries({ ...(isObject(properties) ? properties : {}), [name]: value });
    return { ...rest, properties: Object.fromEntries(all.filter(([, each]) => each !== null)) };
  }

  return (
    <>
      {isObject(components.LuaScript) && (
        <ScriptCard
          attachment={components.LuaScript}
          isOverride={(name) => memberAt(overrides, "LuaScript", "properties", name) !== undefined}
          setProperty={(name, value) =>
            patchComponents(id, { LuaScript: { properties: { [name]: value } } })
          }
          revert={(name) => revert(`LuaScript.properties.${name}`)}
          remove={() => patchComponents(id, { LuaScript: null })}
        />
      )}
      {attachments.map((attachment, index) => (
        // An override replaces the whole list, and so is reverted whole.
        <ScriptCard
          key={index}
          attachment={attachment}
          isOverride={() => memberAt(overrides, "Script") !== undefined}
          setProperty={(name, value) =>
            setAll(attachments.with(index, withProperty(attachment, name, value)))
          }
          revert={() => revert("Script")}
          setEnabled={(enabled) => setAll(attachments.with(index, { ...attachment, enabled }))}
          remove={() => setAll(attachments.toSpliced(index, 1))}
        />
      ))}
    </>
  );
}
