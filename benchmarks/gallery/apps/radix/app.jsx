// Radix Themes, with cmdk, React DayPicker and TanStack Virtual for the widgets that Radix lacks.
import {
  Badge,
  Button,
  Dialog,
  Flex,
  Heading,
  Popover,
  RadioGroup,
  Select,
  Slider,
  Switch,
  Table,
  Text,
  TextField,
  Theme,
} from "@radix-ui/themes";
import "@radix-ui/themes/styles.css";
import { useVirtualizer } from "@tanstack/react-virtual";
import { Command } from "cmdk";
import { NavigationMenu } from "radix-ui";
import { useRef, useState } from "react";
import { DayPicker } from "react-day-picker";
import "react-day-picker/style.css";
import { createRoot } from "react-dom/client";
import {
  ACTIONS,
  CITIES,
  COLOURS,
  CUSTOMERS,
  DEFAULTS,
  describeFile,
  INVOICES,
  SHIPPING,
  SIZES,
  send,
} from "../form.js";
import "./app.css";

function Field({ label, id, children }) {
  return (
    <Flex direction="column" gap="1">
      <Text as="label" id={`${id}-label`} htmlFor={id}>
        {label}
      </Text>
      {children}
    </Flex>
  );
}

function City({ city, choose }) {
  const [open, setOpen] = useState(false);
  const take = (name) => {
    choose(name);
    setOpen(false);
  };
  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger>
        <Button id="city" variant="surface">
          {city || "Choose a city"}
        </Button>
      </Popover.Trigger>
      <Popover.Content>
        <Command label="Search cities">
          <Command.Input placeholder="Search cities" />
          <Command.List>
            {CITIES.map((name) => (
              <Command.Item key={name} onSelect={() => take(name)}>
                {name}
              </Command.Item>
            ))}
          </Command.List>
        </Command>
      </Popover.Content>
    </Popover.Root>
  );
}

function Colours({ tags, change }) {
  const [typed, setTyped] = useState("");
  const toggle = (name) => {
    change(tags.includes(name) ? tags.filter((tag) => tag !== name) : [...tags, name]);
    setTyped("");
  };
  const known = [...new Set([...COLOURS, ...tags])];
  const matches = known.filter((name) => name.toLowerCase().includes(typed.toLowerCase()));
  return (
    <Popover.Root>
      <Popover.Trigger>
        <Button id="colours" variant="surface">
          {tags.length ? tags.map((tag) => <Badge key={tag}>{tag}</Badge>) : "Choose colours"}
        </Button>
      </Popover.Trigger>
      <Popover.Content>
        <Command label="Search colours" shouldFilter={false}>
          <Command.Input placeholder="Search colours" value={typed} onValueChange={setTyped} />
          <Command.List>
            {matches.map((name) => (
              <Command.Item key={name} onSelect={() => toggle(name)}>
                {name}
              </Command.Item>
            ))}
            {!matches.length && (
              <Command.Item value={typed} onSelect={() => toggle(typed)}>
                Create {typed}
              </Command.Item>
            )}
          </Command.List>
        </Command>
      </Popover.Content>
    </Popover.Root>
  );
}

function DeliveryDate({ date, choose }) {
  const [open, setOpen] = useState(false);
  const selected = new Date(`${date}T00:00Z`);
  const take = (day) => {
    choose(day.toISOString().slice(0, 10));
    setOpen(false);
  };
  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger>
        <Button id="date" variant="surface">
          {date}
        </Button>
      </Popover.Trigger>
      <Popover.Content>
        <DayPicker
          required
          mode="single"
          timeZone="UTC"
          defaultMonth={selected}
          selected={selected}
          onSelect={take}
        />
      </Popover.Content>
    </Popover.Root>
  );
}

function Actions({ choose }) {
  return (
    <NavigationMenu.Root className="menu">
      <NavigationMenu.List>
        <NavigationMenu.Item>
          <NavigationMenu.Trigger asChild>
            <Button type="button" variant="soft">
              More actions
            </Button>
          </NavigationMenu.Trigger>
          <NavigationMenu.Content className="menu-content">
            {ACTIONS.map((action) => (
              <NavigationMenu.Link key={action} asChild onSelect={() => choose(action)}>
                <Button type="button" variant="soft">
                  {action}
                </Button>
              </NavigationMenu.Link>
            ))}
          </NavigationMenu.Content>
        </NavigationMenu.Item>
      </NavigationMenu.List>
    </NavigationMenu.Root>
  );
}

function Note({ note, save }) {
  const [draft, setDraft] = useState("");
  return (
    <Dialog.Root>
      <div>
        <Dialog.Trigger>
          <Button variant="soft">Add note</Button>
        </Dialog.Trigger>{" "}
        {note}
      </div>
      <Dialog.Content maxWidth="450px">
        <Dialog.Title>Delivery note</Dialog.Title>
        <Dialog.Description>The driver reads this.</Dialog.Description>
        <Field label="Note" id="note">
          <TextField.Root id="note" value={draft} onChange={(event) => setDraft(event.target.value)} />
        </Field>
        <Flex gap="3" mt="4" justify="end">
          <Dialog.Close>
            <Button variant="soft">Cancel</Button>
          </Dialog.Close>
          <Dialog.Close>
            <Button onClick={() => save(draft)}>Confirm</Button>
          </Dialog.Close>
        </Flex>
      </Dialog.Content>
    </Dialog.Root>
  );
}

function Customers({ chosen, choose }) {
  const box = useRef(null);
  const rows = useVirtualizer({
    count: CUSTOMERS.length,
    getScrollElement: () => box.current,
    estimateSize: () => 40,
  });
  return (
    <div ref={box} className="customers" role="listbox" aria-label="Customers">
      <div style={{ position: "relative", height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ key, index, start }) => (
          <button
            type="button"
            key={key}
            className="customer"
            role="option"
            aria-selected={CUSTOMERS[index] === chosen}
            style={{ transform: `translateY(${start}px)` }}
            onClick={() => choose(CUSTOMERS[index])}
          >
            {CUSTOMERS[index]}
          </button>
        ))}
      </div>
    </div>
  );
}

function Order() {
  const [values, setValues] = useState(DEFAULTS);
  const [status, setStatus] = useState("");
  const set = (key, value) => setValues((old) => ({ ...old, [key]: value }));
  const submit = async (event) => {
    event.preventDefault();
    setStatus(await send(values));
  };
  return (
    <form onSubmit={submit}>
      <Flex direction="column" gap="5">
        <Heading>New order</Heading>
        <Field label="Name" id="name">
          <TextField.Root
            id="name"
            value={values.text}
            onChange={(event) => set("text", event.target.value)}
          />
        </Field>
        <Field label="City" id="city">
          <City city={values.autocomplete} choose={(city) => set("autocomplete", city)} />
        </Field>
        <Field label="Size" id="size">
          <Select.Root value={values.select} onValueChange={(size) => set("select", size)}>
            <Select.Trigger id="size" />
            <Select.Content>
              {SIZES.map((size) => (
                <Select.Item key={size} value={size}>
                  {size}
                </Select.Item>
              ))}
            </Select.Content>
          </Select.Root>
        </Field>
        <Field label="Colours" id="colours">
          <Colours tags={values.tags} change={(tags) => set("tags", tags)} />
        </Field>
        <Field label="Delivery date" id="date">
          <DeliveryDate date={values.date} choose={(date) => set("date", date)} />
        </Field>
        <Field label="Volume" id="volume">
          <Slider
            aria-labelledby="volume-label"
            value={[values.slider]}
            onValueChange={([volume]) => set("slider", volume)}
          />
        </Field>
        <Field label="Gift wrap" id="gift">
          <Switch id="gift" checked={values.switch} onCheckedChange={(on) => set("switch", on)} />
        </Field>
        <Field label="Shipping" id="shipping">
          <RadioGroup.Root
            aria-labelledby="shipping-label"
            value={values.radio}
            onValueChange={(way) => set("radio", way)}
          >
            {SHIPPING.map((way) => (
              <RadioGroup.Item key={way} value={way}>
                {way}
              </RadioGroup.Item>
            ))}
          </RadioGroup.Root>
        </Field>
        <Field label="Attachment" id="attachment">
          <input
            id="attachment"
            type="file"
            onChange={(event) => set("upload", [...event.target.files].map(describeFile))}
          />
        </Field>
        <Actions choose={(action) => set("menu", [...values.menu, action])} />
        <Note note={values.modal} save={(note) => set("modal", note)} />
        <Customers chosen={values.list} choose={(name) => set("list", name)} />
        <Table.Root>
          <Table.Header>
            <Table.Row>
              {["Invoice", "Total", "Action"].map((title) => (
                <Table.ColumnHeaderCell key={title}>{title}</Table.ColumnHeaderCell>
              ))}
            </Table.Row>
          </Table.Header>
          <Table.Body>
            {INVOICES.map(({ number, total }) => (
              <Table.Row key={number}>
                <Table.RowHeaderCell>{number}</Table.RowHeaderCell>
                <Table.Cell>{total}</Table.Cell>
                <Table.Cell>
                  <Button
                    type="button"
                    variant="soft"
                    onClick={() => set("table", [...values.table, number])}
                  >
                    Approve
                  </Button>
                </Table.Cell>
              </Table.Row>
            ))}
          </Table.Body>
        </Table.Root>
        <Button type="submit">Submit</Button>
        <Text role="status">{status}</Text>
      </Flex>
    </form>
  );
}

createRoot(document.querySelector("main")).render(
  <Theme>
    <Order />
  </Theme>,
);
