// An editor for any value, made from its type's description. Nothing here knows any component.

import type { ComponentChildren, JSX } from "preact";
import { useDropTarget } from "../dragging";
import { isObject, itemsOf, memberAt, writeJson } from "../json";
import type { FieldInfo, Json, TypeInfo } from "../protocol";
import { IconButton } from "./icon";
import { type Change, ColorInput, JsonInput, NumberInput, TextInput } from "./inputs";

interface EditorProps {
  label: string;
  type: TypeInfo;
  hint?: FieldInfo["hint"];
  value: Json;
  change: Change;
}

/** Longer lists are edited as text. */
const mostItems = 32;

function isNumeric(type: TypeInfo | undefined): boolean {
  return type?.kind === "number" || type?.kind === "integer";
}

/** Takes a dragged entity or file, as its kind calls for. */
function ReferenceInput({ label, type, hint, value, change }: EditorProps): JSX.Element {
  const commit = (next: Json): unknown => change(() => next);
  const isEntity = type.kind === "entity";
  const target = useDropTarget((what) => {
    const name = "entity" in what ? isEntity && what.entity : !isEntity && what.file.uri;
    return name && (isEntity || name.startsWith(`${hint}://`)) ? () => commit(name) : undefined;
  });

  return (
    <div class="inputs" {...target}>
      <TextInput
        label={label}
        value={typeof value === "string" ? value : value === null ? "" : writeJson(value)}
        list={hint && `uris-${hint}`}
        placeholder={isEntity ? "Drag an entity here" : `${hint}://`}
        commit={(text) => commit(isEntity && text === "" ? null : text)}
      />
    </div>
  );
}

function Items({ label, type, hint, value, change }: EditorProps & { value: Json[] }): JSX.Element {
  const element = type.element ?? { kind: "value" };
  const editorOf = (item: Json, index: number, name: string): JSX.Element => (
    <ValueEditor
      label={`${label} ${name}`}
      type={element}
      hint={hint}
      value={item}
      change={(edit) =>
        change((now) => itemsOf(now).map((each, at) => (at === index ? edit(each) : each)))
      }
    />
  );

  if (type.kind === "array" && isNumeric(element) && value.length <= 4) {
    return (
      <div class="inputs">
        {value.map((item, index) => (
          <label class="axis" data-axis={"xyzw"[index]}>
            {editorOf(item, index, "xyzw".charAt(index))}
          </label>
        ))}
      </div>
    );
  }

  const grows = type.kind === "list";
  const fresh = value.at(-1) ?? element.default ?? null;
  return (
    <div class="items">
      {value.map((item, index) => (
        <div class="inputs">
          {editorOf(item, index, String(index))}
          {grows && (
            <IconButton
              icon="close"
              label={`Remove ${label} ${index}`}
              onClick={() => change((now) => itemsOf(now).toSpliced(index, 1))}
            />
          )}
        </div>
      ))}
      {grows && (
        <IconButton
          icon="plus"
          label={`Add to ${label}`}
          onClick={() => change((now) => [...itemsOf(now), fresh])}
        />
      )}
    </div>
  );
}

export function ValueEditor(props: EditorProps): JSX.Element {
  const { label, type, hint, value, change } = props;
  const commit = (next: Json): unknown => change(() => next);

  if (type.kind === "boolean") {
    return (
      <input
        type="checkbox"
        aria-label={label}
        checked={value === true}
        onChange={(event) => commit(event.currentTarget.checked)}
      />
    );
  }

  if (isNumeric(type) && (typeof value === "number" || typeof value === "bigint")) {
    const whole = type.kind === "integer";
    return <NumberInput {...{ label, value, commit, whole }} angle={hint === "angle"} />;
  }

  if (type.kind === "enum") {
    const values = type.values ?? [];
    return (
      <select
        aria-label={label}
        value={values.indexOf(value)}
        onChange={(event) => commit(values[Number(event.currentTarget.value)] ?? null)}
      >
        {values.map((each, index) => (
          <option value={index}>{typeof each === "string" ? each : writeJson(each)}</option>
        ))}
      </select>
    );
  }

  if (type.kind === "entity" || (type.kind === "string" && hint)) {
    return <ReferenceInput {...props} />;
  }
  if (type.kind === "string") {
    const text = typeof value === "string" ? value : "";
    return text.includes("\n") ? (
      <JsonInput {...{ label, value, commit }} />
    ) : (
      <TextInput {...{ label, commit }} value={text} />
    );
  }
  if (type.kind === "optional" && type.element && value !== null) {
    return <ValueEditor {...props} type={type.element} />;
  }

  if (Array.isArray(value) && type.element && value.length <= mostItems) {
    const isColor = hint === "color" && isNumeric(type.element) && value.length >= 3;
    return isColor ? <ColorInput {...props} /> : <Items {...props} value={value} />;
  }

  if (isObject(value) && type.fields) {
    return (
      <div class="items nested">
        {type.fields.map((field) => (
          <FieldRow name={field.name} help={field.help}>
            <ValueEditor
              {...field}
              label={`${label} ${field.name}`}
              value={value[field.name] ?? null}
              change={(edit) =>
                change((now) => ({
                  ...(isObject(now) ? now : {}),
                  [field.name]: edit(memberAt(now, field.name) ?? null),
                }))
              }
            />
          </FieldRow>
        ))}
      </div>
    );
  }
  return <JsonInput {...{ label, value, commit }} />;
}

interface RowProps {
  name: string;
  help?: string;

  /** How the file gives it: not at all, as the entity's own, or over its prefab's value. */
  source?: "default" | "own" | "override";
  revert?: () => unknown;
  children: ComponentChildren;
}

export function FieldRow({ name, help, source, revert, children }: RowProps): JSX.Element {
  const action = source === "override" ? "Revert" : "Reset";
  const hint =
    source === "override" ? "Overrides the prefab. Click to revert." : "Back to the default";

  return (
    <div class="field" data-source={source}>
      <span class="field-name" title={help ? `${name}: ${help}` : name}>
        {name.replaceAll("_", " ")}
      </span>
      {children}
      {revert && source !== "default" && (
        <IconButton icon="undo" label={`${action} ${name}`} hint={hint} onClick={revert} />
      )}
    </div>
  );
}
