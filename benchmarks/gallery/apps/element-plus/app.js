import ElementPlus from "element-plus";
import "element-plus/dist/index.css";
import { createApp } from "vue/dist/vue.esm-bundler.js";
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

const template = `
<h1>New order</h1>
<el-form label-position="top" @submit.prevent="submit">
  <el-form-item label="Name"><el-input v-model="values.text" /></el-form-item>
  <el-form-item label="City">
    <el-autocomplete v-model="values.autocomplete" :fetch-suggestions="suggest" :trigger-on-focus="false" />
  </el-form-item>
  <el-form-item label="Size">
    <el-select v-model="values.select"><el-option v-for="size in SIZES" :key="size" :value="size" /></el-select>
  </el-form-item>
  <el-form-item label="Colours">
    <el-select v-model="values.tags" multiple filterable allow-create default-first-option :reserve-keyword="false">
      <el-option v-for="colour in COLOURS" :key="colour" :value="colour" />
    </el-select>
  </el-form-item>
  <el-form-item label="Delivery date"><el-date-picker v-model="values.date" value-format="YYYY-MM-DD" /></el-form-item>
  <el-form-item label="Volume"><el-slider v-model="values.slider" /></el-form-item>
  <el-form-item label="Gift wrap"><el-switch v-model="values.switch" /></el-form-item>
  <el-form-item label="Shipping">
    <el-radio-group v-model="values.radio">
      <el-radio v-for="way in SHIPPING" :key="way" :value="way">{{ way }}</el-radio>
    </el-radio-group>
  </el-form-item>
  <el-form-item label="Attachment">
    <el-upload v-model:file-list="files" :auto-upload="false"><el-button>Attach a file</el-button></el-upload>
  </el-form-item>
  <el-form-item>
    <el-dropdown @command="(action) => values.menu.push(action)">
      <el-button>More actions</el-button>
      <template #dropdown>
        <el-dropdown-menu>
          <el-dropdown-item v-for="action in ACTIONS" :key="action" :command="action">{{ action }}</el-dropdown-item>
        </el-dropdown-menu>
      </template>
    </el-dropdown>
  </el-form-item>
  <el-form-item><el-button @click="isNoting = true">Add note</el-button> {{ values.modal }}</el-form-item>
  <el-form-item label="Customer"><el-select-v2 v-model="values.list" :options="customers" /></el-form-item>
  <el-form-item>
    <el-table :data="INVOICES">
      <el-table-column prop="number" label="Invoice" />
      <el-table-column prop="total" label="Total" />
      <el-table-column label="Action">
        <template #default="{ row }"><el-button @click="values.table.push(row.number)">Approve</el-button></template>
      </el-table-column>
    </el-table>
  </el-form-item>
  <el-button type="primary" native-type="submit">Submit</el-button>
  <p role="status">{{ status }}</p>
</el-form>
<el-dialog v-model="isNoting" title="Delivery note" width="500">
  <el-form-item label="Note"><el-input v-model="draft" /></el-form-item>
  <template #footer>
    <el-button @click="isNoting = false">Cancel</el-button>
    <el-button type="primary" @click="confirm">Confirm</el-button>
  </template>
</el-dialog>`;

const Order = {
  template,
  setup: () => ({
    ACTIONS,
    COLOURS,
    INVOICES,
    SHIPPING,
    SIZES,
    customers: CUSTOMERS.map((name) => ({ value: name, label: name })),
  }),
  data: () => ({ values: structuredClone(DEFAULTS), files: [], isNoting: false, draft: "", status: "" }),
  methods: {
    suggest(typed, show) {
      show(CITIES.filter((city) => city.startsWith(typed)).map((value) => ({ value })));
    },
    confirm() {
      this.values.modal = this.draft;
      this.isNoting = false;
    },
    async submit() {
      this.status = await send({ ...this.values, upload: this.files.map(describeFile) });
    },
  },
};

createApp(Order).use(ElementPlus).mount("main");
