import type { ComponentChildren, JSX } from "preact";
import {
  attachScript,
  changeComponent,
  destroySelected,
  duplicateSelected,
  patchComponents,
  useFile,
} from "../actions";
import { useDropTarget } from "../dragging";
import { isObject, memberAt, writeJson } from "../json";
import type { ComponentInfo, Inspection, Json } from "../protocol";
import { act, fileList, filesRevision, inspected, mode, select, selected, status } from "../state";
import { useAnswer } from "../use_answer";
import { Card } from "../widgets/card";
import { FieldRow, ValueEditor } from "../widgets/fields";
import { Icon, IconButton } from "../widgets/icon";
import { type Change, TextInput } from "../widgets/inputs";
import { iconOfComponents } from "../widgets/kinds";
import { type Choice, Picker } from "../widgets/picker";
import { openScene } from "./files";
import { askForScript } from "./new_file";
import { ScriptCards } from "./scripts";

const scriptComponents = ["LuaScript", "Script"];

interface AuthoredProps {
  entity: Inspection;
  path: string[];
  help?: string;
  children: ComponentChildren;
}

/** A row that shows whether the file gives its field, and can take it out again. */
function AuthoredRow({ entity: { id, origin }, path, help, children }: AuthoredProps): JSX.Element {
  const written = memberAt(origin?.fields, ...path) !== undefined;
  const source = origin && (!written ? "default" : origin.prefab ? "override" : "own");
  const field = (path[0] === "components" ? path.slice(1) : path).join(".");
  const revert = origin && ((): unknown => act("scene.revert", { entity: id, field }));

  return <FieldRow name={path.at(-1) ?? ""} {...{ help, source, revert, children }} />;
}

function EntityLink({ id }: { id: string }): JSX.Element {
  return (
    <button
      type="button"
      class="link"
      onClick={() => {
        select(id);
      }}
    >
      {id}
    </button>
  );
}

/** Its prefab, and the overrides that have no row of their own further down. */
function PrefabNote({ entity, prefab }: { entity: Inspection; prefab: string }): JSX.Element {
  const { fields = {} } = entity.origin ?? {};
  const file = fileList.value.files.find(({ uri }) => uri === prefab);
  const removed = Object.entries(isObject(fields.components) ? fields.components : {}).filter(
    ([, value]) => value === null,
  );

  return (
    <>
      <p class="prefab-note">
        <Icon name="prefab" />
        <button
          type="button"
          class="link"
          title="Open the prefab"
          onClick={() => file && void openScene(file.path)}
        >
          {prefab}
        </button>
      </p>
      {["name", "enabled"]
        .filter((key) => Object.hasOwn(fields, key))
        .map((key) => (
          <AuthoredRow key={key} entity={entity} path={[key]}>
            <code>{writeJson(fields[key])}</code>
          </AuthoredRow>
        ))}
      {removed.map(([name]) => (
        <AuthoredRow key={name} entity={entity} path={["components", name]}>
          <code>removed</code>
        </AuthoredRow>
      ))}
    </>
  );
}

function Identity({ entity }: { entity: Inspection }): JSX.Element {
  const { id, origin } = entity;
  const set = (key: string) => (value: Json) =>
    act("world.patch", { entity: id, fields: { [key]: value } });
  const setTags = (text: string): unknown =>
    set("tags")(
      text
        .split(",")
        .map((tag) => tag.trim())
        .filter(Boolean),
    );

  async function setId(next: string): Promise<void> {
    if (await act("scene.set_id", { entity: id, id: next })) {
      select(next);
    }
  }

  return (
    <div class="identity">
      <div class="inputs">
        <ValueEditor
          label="Enabled"
          type={{ kind: "boolean" }}
          value={entity.enabled}
          change={(edit) => set("enabled")(edit(entity.enabled))}
        />
        <TextInput
          class="name"
          label="Name"
          placeholder={id}
          value={entity.name}
          commit={set("name")}
        />
        <IconButton
          icon="copy"
          label="Duplicate"
          hint="Duplicate (Ctrl+D)"
          onClick={duplicateSelected}
        />
        <IconButton icon="trash" label="Delete" onClick={destroySelected} />
      </div>
      {origin?.prefab && <PrefabNote entity={entity} prefab={origin.prefab} />}
      <FieldRow name="id" help="What scripts and other entities call it.">
        {origin && !origin.prefab ? (
          <TextInput class="code" label="Id" value={id} commit={setId} />
        ) : (
          <code>{id}</code>
        )}
      </FieldRow>
      {entity.parent !== null && (
        <FieldRow name="parent">
          <EntityLink id={entity.parent} />
        </FieldRow>
      )}
      {entity.tags && (
        <>
          <AuthoredRow entity={entity} path={["tags"]} help="Separated by commas.">
            <TextInput label="Tags" value={entity.tags.join(", ")} commit={setTags} />
          </AuthoredRow>
          <AuthoredRow entity={entity} path={["layer"]}>
            <TextInput label="Layer" value={entity.layer ?? ""} commit={set("layer")} />
          </AuthoredRow>
          <AuthoredRow
            entity={entity}
            path={["persistent"]}
            help="Whether it survives a scene change."
          >
            <ValueEditor
              label="Persistent"
              type={{ kind: "boolean" }}
              value={entity.persistent ?? false}
              change={(edit) => set("persistent")(edit(entity.persistent ?? false))}
            />
          </AuthoredRow>
        </>
      )}
      {Object.entries(entity.links).map(([name, targets]) => (
        <FieldRow name={name}>
          <div class="items">
            {targets.map((target) => (
              <EntityLink id={target} />
            ))}
          </div>
        </FieldRow>
      ))}
      {entity.metadata !== undefined && (
        <FieldRow name="metadata">
          <code>{writeJson(entity.metadata)}</code>
        </FieldRow>
      )}
    </div>
  );
}

interface CardProps {
  entity: Inspection;
  name: string;
  info: ComponentInfo | undefined;
}

function ComponentCard({ entity, name, info }: CardProps): JSX.Element {
  const value = entity.components[name] ?? null;
  const change: Change = (edit) => changeComponent(entity.id, name, edit);
  const fields = isObject(value) ? info?.type.fields : undefined;

  return (
    <Card
      title={name}
      help={info?.help}
      icon={iconOfComponents([name])}
      remove={info && (() => patchComponents(entity.id, { [name]: null }))}
    >
      {fields?.map((field) => (
        <AuthoredRow
          key={field.name}
          entity={entity}
          path={["components", name, field.name]}
          help={field.help}
        >
          <ValueEditor
            {...field}
            label={`${name} ${field.name}`}
            value={memberAt(value, field.name) ?? null}
            change={(edit) =>
              change((now) => ({ [field.name]: edit(memberAt(now, field.name) ?? null) }))
            }
          />
        </AuthoredRow>
      ))}
      {!fields && info && <ValueEditor label={name} type={info.type} {...{ value, change }} />}
      {!info && (
        <code>
          {value === null ? "It has no description, so it cannot be shown." : writeJson(value)}
        </code>
      )}
    </Card>
  );
}

function componentChoices({ id, components }: Inspection, known: ComponentInfo[]): Choice[] {
  const scripts = fileList.value.files.filter((file) => file.kind === "script");
  const fresh: Choice = {
    label: "New script…",
    icon: "plus",
    choose: () => {
      askForScript(id);
    },
  };

  return [
    ...(mode.value === "attached" ? [] : [fresh]),
    ...known
      .filter(({ name }) => !Object.hasOwn(components, name) && !scriptComponents.includes(name))
      .map(({ name, help, type }): Choice => ({
        label: name,
        help,
        icon: iconOfComponents([name]),
        choose: () => patchComponents(id, { [name]: type.fields ? {} : (type.default ?? {}) }),
      })),
    ...scripts.map(({ path, uri }): Choice => ({
      label: path,
      icon: "script",
      choose: () => attachScript(id, uri ?? ""),
    })),
  ];
}

function Details({ entity }: { entity: Inspection }): JSX.Element {
  const known = useAnswer(
    "world.components",
    {},
    `${mode.value} ${filesRevision.value} ${status.value?.scene}`,
  );
  const names = Object.keys(entity.components).filter((name) => !scriptComponents.includes(name));
  const isTransform = (name: string): boolean => name.includes("Transform");
  const cardOf = (name: string): JSX.Element | undefined =>
    known && (
      <ComponentCard
        key={name}
        {...{ entity, name }}
        info={known.find((each) => each.name === name)}
      />
    );

  // Where it is and what it does come first, since they are tuned most.
  return (
    <>
      <Identity entity={entity} />
      {names.filter(isTransform).map(cardOf)}
      <ScriptCards entity={entity} />
      {names.filter((name) => !isTransform(name)).map(cardOf)}
      <Picker
        label="Add Component"
        class="wide"
        choices={() => componentChoices(entity, known ?? [])}
      >
        <Icon name="plus" /> Add Component
      </Picker>
    </>
  );
}

export function Inspector(): JSX.Element {
  const entity = selected.value === null ? undefined : inspected.value;
  const target = useDropTarget((what) =>
    "file" in what && entity ? () => useFile(what.file, entity.id) : undefined,
  );

  return (
    <section class="panel inspector" aria-label="Inspector">
      <header>
        <h2>Inspector</h2>
        {(mode.value === "playing" || mode.value === "paused") && (
          <small class="live">Changes last until Stop</small>
        )}
      </header>
      <div class="scroll" {...target}>
        {entity ? (
          <Details key={entity.id} entity={entity} />
        ) : (
          <p class="empty">Select an entity to see its components.</p>
        )}
      </div>
      {["asset", "script", "prefab"].map((scheme) => (
        <datalist id={`uris-${scheme}`}>
          {fileList.value.files
            .filter((file) => file.uri?.startsWith(scheme))
            .slice(0, 500)
            .map((file) => (
              <option value={file.uri ?? ""} />
            ))}
        </datalist>
      ))}
    </section>
  );
}
