import {
  Autocomplete,
  Button,
  CssBaseline,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  FormControl,
  FormControlLabel,
  FormLabel,
  InputLabel,
  ListItemButton,
  ListItemText,
  MenuItem,
  Paper,
  Radio,
  RadioGroup,
  Select,
  Slider,
  SpeedDial,
  SpeedDialAction,
  SpeedDialIcon,
  Stack,
  Switch,
  Table,
  TableBody,
  TableCell,
  TableHead,
  TableRow,
  TextField,
  Typography,
} from "@mui/material";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { DatePicker } from "@mui/x-date-pickers/DatePicker";
import { LocalizationProvider } from "@mui/x-date-pickers/LocalizationProvider";
import dayjs from "dayjs";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { List } from "react-window";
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

function Customer({ index, style, chosen, choose }) {
  const name = CUSTOMERS[index];
  return (
    <ListItemButton style={style} selected={name === chosen} onClick={() => choose(name)}>
      <ListItemText primary={name} />
    </ListItemButton>
  );
}

function Note({ note, save }) {
  const [open, setOpen] = useState(false);
  const [draft, setDraft] = useState("");
  const confirm = () => {
    save(draft);
    setOpen(false);
  };
  return (
    <div>
      <Button variant="outlined" onClick={() => setOpen(true)}>
        Add note
      </Button>{" "}
      {note}
      <Dialog open={open} onClose={() => setOpen(false)}>
        <DialogTitle>Delivery note</DialogTitle>
        <DialogContent>
          <TextField
            label="Note"
            margin="dense"
            value={draft}
            onChange={(event) => setDraft(event.target.value)}
          />
        </DialogContent>
        <DialogActions>
          <Button onClick={() => setOpen(false)}>Cancel</Button>
          <Button onClick={confirm}>Confirm</Button>
        </DialogActions>
      </Dialog>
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
    <Stack component="form" spacing={4} onSubmit={submit}>
      <Typography variant="h4" component="h1">
        New order
      </Typography>
      <TextField label="Name" value={values.text} onChange={(event) => set("text", event.target.value)} />
      <Autocomplete
        autoHighlight
        autoSelect
        options={CITIES}
        value={values.autocomplete || null}
        onChange={(_, city) => set("autocomplete", city ?? "")}
        renderInput={(params) => <TextField {...params} label="City" />}
      />
      <FormControl>
        <InputLabel id="size-label">Size</InputLabel>
        <Select
          labelId="size-label"
          label="Size"
          value={values.select}
          onChange={(event) => set("select", event.target.value)}
        >
          {SIZES.map((size) => (
            <MenuItem key={size} value={size}>
              {size}
            </MenuItem>
          ))}
        </Select>
      </FormControl>
      <Autocomplete
        multiple
        freeSolo
        options={COLOURS}
        value={values.tags}
        onChange={(_, tags) => set("tags", tags)}
        renderInput={(params) => <TextField {...params} label="Colours" />}
      />
      <DatePicker
        label="Delivery date"
        defaultValue={dayjs(DEFAULTS.date)}
        onChange={(date) => set("date", date?.format("YYYY-MM-DD") ?? "")}
      />
      <div>
        <Typography id="volume-label">Volume</Typography>
        <Slider
          aria-labelledby="volume-label"
          valueLabelDisplay="auto"
          value={values.slider}
          onChange={(_, volume) => set("slider", volume)}
        />
      </div>
      <FormControlLabel
        label="Gift wrap"
        control={<Switch checked={values.switch} onChange={(_, on) => set("switch", on)} />}
      />
      <FormControl>
        <FormLabel id="shipping-label">Shipping</FormLabel>
        <RadioGroup
          row
          aria-labelledby="shipping-label"
          value={values.radio}
          onChange={(_, way) => set("radio", way)}
        >
          {SHIPPING.map((way) => (
            <FormControlLabel key={way} value={way} label={way} control={<Radio />} />
          ))}
        </RadioGroup>
      </FormControl>
      <div>
        <Button component="label" variant="outlined">
          Attach a file
          <input
            hidden
            type="file"
            onChange={(event) => set("upload", [...event.target.files].map(describeFile))}
          />
        </Button>{" "}
        {values.upload.join()}
      </div>
      <SpeedDial ariaLabel="More actions" direction="right" icon={<SpeedDialIcon />}>
        {ACTIONS.map((action) => (
          <SpeedDialAction
            key={action}
            icon={action[0]}
            slotProps={{ tooltip: { title: action, placement: "top" } }}
            onClick={() => set("menu", [...values.menu, action])}
          />
        ))}
      </SpeedDial>
      <Note note={values.modal} save={(note) => set("modal", note)} />
      <Paper variant="outlined">
        <List
          aria-label="Customers"
          style={{ height: 240 }}
          rowComponent={Customer}
          rowCount={CUSTOMERS.length}
          rowHeight={40}
          rowProps={{ chosen: values.list, choose: (name) => set("list", name) }}
        />
      </Paper>
      <Table aria-label="Invoices">
        <TableHead>
          <TableRow>
            <TableCell>Invoice</TableCell>
            <TableCell>Total</TableCell>
            <TableCell>Action</TableCell>
          </TableRow>
        </TableHead>
        <TableBody>
          {INVOICES.map(({ number, total }) => (
            <TableRow key={number}>
              <TableCell>{number}</TableCell>
              <TableCell>{total}</TableCell>
              <TableCell>
                <Button onClick={() => set("table", [...values.table, number])}>Approve</Button>
              </TableCell>
            </TableRow>
          ))}
        </TableBody>
      </Table>
      <Button type="submit" variant="contained">
        Submit
      </Button>
      <Typography role="status">{status}</Typography>
    </Stack>
  );
}

createRoot(document.querySelector("main")).render(
  <LocalizationProvider dateAdapter={AdapterDayjs}>
    <CssBaseline />
    <Order />
  </LocalizationProvider>,
);
