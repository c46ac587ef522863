import {
  AutoComplete,
  Button,
  DatePicker,
  Dropdown,
  Form,
  Input,
  Modal,
  Radio,
  Select,
  Slider,
  Switch,
  Table,
  Typography,
  Upload,
} from "antd";
import dayjs from "dayjs";
import { useState } from "react";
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

const options = (names) => names.map((name) => ({ value: name, label: name }));

function Note({ note, save }) {
  const [open, setOpen] = useState(false);
  const [draft, setDraft] = useState("");
  const confirm = () => {
    save(draft);
    setOpen(false);
  };
  return (
    <Form.Item extra={note}>
      <Button onClick={() => setOpen(true)}>Add note</Button>
      <Modal
        title="Delivery note"
        open={open}
        okText="Confirm"
        onOk={confirm}
        onCancel={() => setOpen(false)}
      >
        <Form.Item label="Note" htmlFor="note">
          <Input id="note" value={draft} onChange={(event) => setDraft(event.target.value)} />
        </Form.Item>
      </Modal>
    </Form.Item>
  );
}

function Order() {
  const [menu, setMenu] = useState(DEFAULTS.menu);
  const [modal, setModal] = useState(DEFAULTS.modal);
  const [table, setTable] = useState(DEFAULTS.table);
  const [status, setStatus] = useState("");
  const submit = async (fields) => {
    const date = fields.date?.format("YYYY-MM-DD") ?? "";
    setStatus(await send({ ...fields, date, upload: fields.upload.map(describeFile), menu, modal, table }));
  };
  const approve = (_, { number }) => (
    <Button type="link" onClick={() => setTable([...table, number])}>
      Approve
    </Button>
  );
  const columns = [
    { title: "Invoice", dataIndex: "number" },
    { title: "Total", dataIndex: "total" },
    { title: "Action", render: approve },
  ];
  const actions = ACTIONS.map((action) => ({ key: action, label: action }));
  return (
    <Form layout="vertical" initialValues={{ ...DEFAULTS, date: dayjs(DEFAULTS.date) }} onFinish={submit}>
      <Typography.Title>New order</Typography.Title>
      <Form.Item label="Name" name="text">
        <Input />
      </Form.Item>
      <Form.Item label="City" name="autocomplete">
        <AutoComplete options={options(CITIES)} showSearch={{ filterOption: true }} />
      </Form.Item>
      <Form.Item label="Size" name="select">
        <Select options={options(SIZES)} />
      </Form.Item>
      <Form.Item label="Colours" name="tags">
        <Select mode="tags" options={options(COLOURS)} />
      </Form.Item>
      <Form.Item label="Delivery date" name="date">
        <DatePicker />
      </Form.Item>
      <Form.Item label="Volume" name="slider">
        <Slider ariaLabelForHandle="Volume" />
      </Form.Item>
      <Form.Item label="Gift wrap" name="switch">
        <Switch />
      </Form.Item>
      <Form.Item label="Shipping" name="radio">
        <Radio.Group options={SHIPPING} />
      </Form.Item>
      <Form.Item
        label="Attachment"
        name="upload"
        valuePropName="fileList"
        getValueFromEvent={({ fileList }) => fileList}
      >
        <Upload beforeUpload={() => false}>
          <Button>Attach a file</Button>
        </Upload>
      </Form.Item>
      <Form.Item>
        <Dropdown menu={{ items: actions, onClick: ({ key }) => setMenu([...menu, key]) }}>
          <Button>More actions</Button>
        </Dropdown>
      </Form.Item>
      <Note note={modal} save={setModal} />
      <Form.Item label="Customer" name="list">
        <Select options={options(CUSTOMERS)} />
      </Form.Item>
      <Form.Item>
        <Table rowKey="number" columns={columns} dataSource={INVOICES} pagination={false} />
      </Form.Item>
      <Button type="primary" htmlType="submit">
        Submit
      </Button>
      <p role="status">{status}</p>
    </Form>
  );
}

createRoot(document.querySelector("main")).render(<Order />);
