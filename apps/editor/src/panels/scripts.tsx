// An entity's scripts, with the properties that each declares or is given.

import type { JSX } from "preact";
import { attachmentsIn, changeComponent, changeScripts, patchComponents } from "../actions";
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

  /** Null, given to `edit` or by it, is no value at all. */
  changeProperty: (name: string, edit: (now: Json) => Json) => unknown;
  revert: (property: string) => unknown;
  setEnabled?: (enabled: Json) => unknown;
  remove: () => unknown;
}

function ScriptCard({
  attachment,
  changeProperty,
  setEnabled,
  ...props
}: ScriptProps): JSX.Element {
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
          change={(edit) => setEnabled(edit(attachment.enabled !== false))}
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
        const unsaid = rule?.default ?? field.type.default ?? null;
        const source = props.isOverride(name)
          ? "override"
          : value === undefined
            ? "default"
            : "own";
        const revert = (): unknown =>
          source === "override" ? props.revert(name) : changeProperty(name, () => null);

        return (
          <FieldRow key={name} {...{ name, source, revert }}>
            <ValueEditor
              {...field}
              label={`${title} ${name}`}
              value={value ?? unsaid}
              change={(edit) => changeProperty(name, (now) => edit(now ?? unsaid))}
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
          commit={(name) => name.trim() && changeProperty(name.trim(), (now) => now ?? 0)}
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

  /** Does nothing if an edit before it has put another script in that place. */
  const changeAt = (index: number, change: (now: JsonObject) => JsonObject[]): unknown =>
    changeScripts(id, (all) =>
      all.flatMap((each, at) =>
        at === index && each.module === attachments[index]?.module ? change(each) : [each],
      ),
    );

  function withProperty(
    { properties, ...rest }: JsonObject,
    name: string,
    edit: (now: Json) => Json,
  ): JsonObject {
    const value = edit(memberAt(properties, name) ?? null);
    const all = Object.entries({ ...(isObject(properties) ? properties : {}), [name]: value });
    return { ...rest, properties: Object.fromEntries(all.filter(([, each]) => each !== null)) };
  }

  return (
    <>
      {isObject(components.LuaScript) && (
        <ScriptCard
          attachment={components.LuaScript}
          isOverride={(name) => memberAt(overrides, "LuaScript", "properties", name) !== undefined}
          changeProperty={(name, edit) =>
            changeComponent(id, "LuaScript", (now) => ({
              properties: { [name]: edit(memberAt(now, "properties", name) ?? null) },
            }))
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
          changeProperty={(name, edit) => changeAt(index, (now) => [withProperty(now, name, edit)])}
          revert={() => revert("Script")}
          setEnabled={(enabled) => changeAt(index, (now) => [{ ...now, enabled }])}
          remove={() => changeAt(index, () => [])}
        />
      ))}
    </>
  );
}
